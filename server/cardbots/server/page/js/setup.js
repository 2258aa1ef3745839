// The form where a person picks a game, its rules and the bots.

import { cardFace } from "./cards.js";
import { CATALOGUE, LEVELS } from "./catalogue.js";
import { byId, el, setChildren } from "./dom.js";
import { drawHouseRules, fieldFor, readHouseRules } from "./house-rules.js";
import { capitalized } from "./words.js";

/** @import {Setup} from "./storage.js" */
/** @import {Agent, GameName, Option, Rules} from "./types.js" */
/** @typedef {{presets: Record<GameName, Rules[]>, options: Option[], agents: Agent[], defaultAgent: string}} Offer */

const form = /** @type {HTMLFormElement} */ (byId("setup-form"));
const house = /** @type {HTMLDetailsElement} */ (byId("house"));

/** @param {string} id @param {string} name @param {string[][]} choices Values and labels. @param {string} chosen */
function drawRadios(id, name, choices, chosen) {
  const radios = choices.map(([value, label]) =>
    el(
      "label",
      {},
      el("input", { type: "radio", name, value, checked: value === chosen }),
      el("span", {}, label),
    ),
  );
  setChildren(byId(id), ...radios);
}

/** The body of a StartGame call. @param {Setup} setup */
export function startRequest({ game, preset, players, house }) {
  const rules = { preset, ...house };
  return game === "whist"
    ? { whist: { rules: { ...rules, players } } }
    : { whot: { rules, players } };
}

export class SetupForm {
  #offer;

  /** @param {Offer} offer @param {Setup | undefined} last @param {(setup: Setup) => void} onDeal */
  constructor(offer, last, onDeal) {
    this.#offer = offer;
    const game = last && last.game in CATALOGUE ? last.game : "whist";
    const games = Object.entries(CATALOGUE).map(([name, { title }]) => [name, title]);
    drawRadios("games", "game", games, game);
    this.#drawAgents(last?.agent);
    this.#drawGame(last);
    this.#drawNotes();

    form.onchange = ({ target }) => {
      const { name } = /** @type {HTMLInputElement} */ (target);
      if (name === "game") this.#drawGame();
      if (name === "preset") drawHouseRules(this.#options, this.#preset);
      this.#drawNotes();
      byId("setup-error").hidden = true;
    };
    // The browser cannot point at a bad field while it is folded away.
    form.addEventListener("invalid", () => (house.open = true), { capture: true });
    form.onsubmit = (event) => {
      event.preventDefault();
      onDeal(this.#read());
    };
  }

  /** Show a refusal. One that names an option, as in "whot.handSize: ...", points at its field. @param {string} message */
  showError(message) {
    const [, key, cause] = message.match(/^(?:\w+\.)+(\w+)(?:\[\d+\])?: (.*)/s) ?? [];
    const option = this.#options.find((option) => option.name === key);
    byId("setup-error").textContent =
      `${option ? `${option.label}: ${cause}` : capitalized(message)}.`;
    byId("setup-error").hidden = false;
    if (!option) return;
    house.open = true;
    fieldFor(key).focus();
  }

  /** @param {string} name */
  #chosen(name) {
    return String(new FormData(form).get(name));
  }

  get #game() {
    return /** @type {GameName} */ (this.#chosen("game"));
  }

  get #entry() {
    return CATALOGUE[this.#game];
  }

  /** The number of players has a place of its own on the form. */
  get #options() {
    return this.#offer.options.filter(({ game, name }) => game === this.#game && name !== "players");
  }

  get #preset() {
    const presets = this.#offer.presets[this.#game];
    return presets.find(({ preset }) => preset === this.#chosen("preset")) ?? presets[0];
  }

  /** @returns {Setup} */
  #read() {
    return {
      game: this.#game,
      preset: this.#preset.preset,
      players: Number(this.#chosen("players")),
      agent: this.#chosen("agent"),
      house: readHouseRules(this.#options, this.#preset),
    };
  }

  /** @param {string} [wanted] */
  #drawAgents(wanted) {
    const names = this.#offer.agents.map(({ name }) => name);
    const chosen = names.find((name) => name === wanted) ?? this.#offer.defaultAgent;
    const levels = LEVELS.filter((name) => names.includes(name));
    const others = names.filter((name) => !LEVELS.includes(name));
    drawRadios(
      "levels",
      "agent",
      levels.map((name) => [name, capitalized(name)]),
      chosen,
    );
    drawRadios(
      "other-agents",
      "agent",
      others.map((name) => [name, name]),
      chosen,
    );
  }

  /** @param {Setup} [last] */
  #drawGame(last) {
    const { pitch, showcase, players, usualPlayers, presets } = this.#entry;
    document.body.dataset.game = this.#game;
    byId("pitch").textContent = pitch;
    const cards = showcase.map((card, index) => cardFace(card, { "--offset": index - 2 }));
    setChildren(byId("showcase"), ...cards);
    const names = this.#offer.presets[this.#game].map(({ preset }) => preset);
    const titles = names.map((name) => [name, presets[name]?.title ?? name]);
    drawRadios(
      "presets",
      "preset",
      titles,
      names.find((name) => name === last?.preset) ?? names[0],
    );
    const counts = players.map((count) => [String(count), String(count)]);
    drawRadios("players", "players", counts, String(last?.players ?? usualPlayers));
    drawHouseRules(this.#options, { ...this.#preset, ...last?.house });
  }

  #drawNotes() {
    const { preset, agent, house } = this.#read();
    const changes = Object.keys(house).length;
    byId("preset-note").textContent = this.#entry.presets[preset]?.note ?? "";
    byId("agent-note").textContent =
      this.#offer.agents.find(({ name }) => name === agent)?.description ?? "";
    byId("house-count").textContent = changes ? `${changes} changed` : "";
  }
}
