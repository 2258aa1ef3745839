// The form where a person picks a game, its rules and the bots.

import { cardFace } from "./cards.js";
import { CATALOGUE, LEVELS } from "./catalogue.js";
import { byId, el, setChildren } from "./dom.js";
import { HouseRules, unfold } from "./house-rules.js";
import { ownLevel } from "./own-level.js";
import { capitalized, listed, sentences } from "./words.js";

/** @import {Setup} from "./storage.js" */
/** @import {Agent, GameName, Option, Rules} from "./types.js" */
/** @typedef {{presets: Record<GameName, Rules[]>, options: Option[], agents: Agent[], defaultAgent: string, personalities: Agent[]}} Offer */

const form = /** @type {HTMLFormElement} */ (byId("setup-form"));
const follow = /** @type {HTMLInputElement} */ (byId("follow"));
/** The option, any place in its list, and the cause, as in "whist.rules.scoreTable[1].bid: ...". */
const REFUSED_OPTION = /^\w+\.(?:rules\.)?(\w+)(?:\[(\d+)\][.\w]*)?: (.*)/s;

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

/** What a table of this size imposes, if anything. @param {Pick<Setup, "game" | "players">} setup */
export function largeTable({ game, players }) {
  const { largeTable } = CATALOGUE[game];
  return largeTable && players >= largeTable.from ? largeTable : undefined;
}

/** The body of a StartGame call. @param {Setup} setup */
export function startRequest(setup) {
  const { game, preset, players, house } = setup;
  const rules = { preset, ...house, ...largeTable(setup)?.rules };
  return game === "whist"
    ? { whist: { rules: { ...rules, players } } }
    : { whot: { rules, players } };
}

/** @param {Setup} setup */
function followingNote({ game }) {
  const level = ownLevel(game);
  return level
    ? `The bots play at strength ${level.strength} of 100, as your last matches suggest.`
    : "The first match is at this level. After it, the bots play as well as you do.";
}

export class SetupForm {
  #offer;
  #house;
  /** @type {Partial<Record<GameName, Rules>>} They outlast a change of preset or of game. */
  #changes = {};

  /**
   * @param {Offer} offer @param {Setup | undefined} last
   * @param {(setup: Setup) => void} onDeal @param {(setup: Setup) => void} onExplain
   */
  constructor(offer, last, onDeal, onExplain) {
    this.#offer = offer;
    const game = last && last.game in CATALOGUE ? last.game : "whist";
    const games = Object.entries(CATALOGUE).map(([name, { title }]) => [name, title]);
    drawRadios("games", "game", games, game);
    this.#drawAgents(last?.agent);
    this.#drawPersonalities(last?.personality);
    this.#drawGame(last);
    follow.checked = Boolean(last?.follows);
    this.#house = new HouseRules(this.#options, this.#preset, this.#entry.idle, last?.house);
    this.#changes[game] = this.#house.read();
    this.refresh();

    form.oninput = ({ target }) => {
      const { name } = /** @type {HTMLInputElement} */ (target);
      if (name === "game") this.#drawGame();
      if (["game", "preset"].includes(name)) {
        const changes = this.#changes[this.#game];
        this.#house = new HouseRules(this.#options, this.#preset, this.#entry.idle, changes);
      } else this.#changes[this.#game] = this.#house.read();
      this.refresh();
      this.hideError();
    };
    // The browser cannot point at a bad field while it is folded away.
    form.addEventListener("invalid", ({ target }) => unfold(/** @type {Element} */ (target)), true);
    form.onsubmit = (event) => {
      event.preventDefault();
      onDeal(this.#read());
    };
    byId("explain").onclick = () => form.reportValidity() && onExplain(this.#read());
  }

  hideError() {
    byId("setup-error").hidden = true;
  }

  /** Show a refusal. One that names an option, as in "whot.handSize: ...", points at its field. @param {string} message */
  showError(message) {
    const [, name, index, cause] = message.match(REFUSED_OPTION) ?? [];
    const label = this.#house.labelOf(name);
    const entry = index === undefined ? undefined : Number(index);
    if (label) {
      const place = entry === undefined ? "" : `, entry ${entry + 1}`;
      message = `${label}${place}: ${this.#inPlayersWords(cause)}`;
    }
    byId("setup-error").textContent = `${capitalized(message)}.`;
    byId("setup-error").hidden = false;
    this.#house.pointAt(name, entry);
  }

  /** Put labels in place of names such as "pickTwo". @param {string} text */
  #inPlayersWords(text) {
    return text.replace(/\b[a-z]+[A-Z]\w*/g, (name) => {
      const label = this.#house.labelOf(name);
      return label ? `“${label}”` : name;
    });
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
    return this.#offer.options.filter(
      ({ game, name }) => game === this.#game && name !== "players",
    );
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
      personality: this.#chosen("personality"),
      follows: follow.checked,
      house: this.#house.read(),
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

  /** The first choice leaves an agent as its config made it. @param {string} [wanted] */
  #drawPersonalities(wanted) {
    const [, ...names] = this.#offer.personalities.map(({ name }) => name);
    const choices = [["", "Usual"], ...names.map((name) => [name, capitalized(name)])];
    drawRadios("personalities", "personality", choices, names.find((n) => n === wanted) ?? "");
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
  }

  refresh() {
    const setup = this.#read();
    const { preset, agent, personality } = setup;
    this.#house.refresh(largeTable(setup)?.rules ?? {});
    byId("players-note").textContent = largeTable(setup)?.note ?? "";
    const changed = Object.keys(this.#house.read()).map((name) => `“${this.#house.labelOf(name)}”`);
    byId("preset-note").textContent = sentences(
      this.#entry.presets[preset]?.note,
      changed.length > 0 && `Your house rules change ${listed(changed)}.`,
    );
    const chosen = this.#offer.agents.find(({ name }) => name === agent);
    const follows = setup.follows && chosen?.isAdjustable;
    byId("agent-note").textContent = follows ? followingNote(setup) : (chosen?.description ?? "");
    byId("follow-choice").hidden = !chosen?.isAdjustable;
    byId("personality-choice").hidden = !chosen?.isAdjustable;
    byId("personality-note").textContent =
      this.#offer.personalities.find(({ name }) => name === personality)?.description ?? "";
  }
}
