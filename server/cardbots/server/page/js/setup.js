// The form where a person picks a game, its rules and the bots.

import { cardFace } from "./cards.js";
import { CATALOGUE } from "./catalogue.js";
import { byId, setChildren } from "./dom.js";
import { HouseRules, unfold } from "./house-rules.js";
import { drawRadios } from "./radios.js";
import { capitalized, listed, sentences } from "./words.js";

/** @import {ListPresetsResponse, RuleOption} from "cardbots" */
/** @import {Opponents} from "./opponents.js" */
/** @import {GameChoices, Setup} from "./storage.js" */
/** @import {GameName, Rules} from "./types.js" */

const form = /** @type {HTMLFormElement} */ (byId("setup-form"));
/** The option, any place in its list, and the cause, as in "whist.rules.scoreTable[1].bid: ...". */
const REFUSED_OPTION = /^\w+\.(?:rules\.)?(\w+)(?:\[(\d+)\][.\w]*)?: (.*)/s;
const TOO_LONG = "this match would be too long to save. Make it shorter";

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

export class SetupForm {
  #presets;
  #options;
  #opponents;
  /** @type {GameName} */
  #game;
  /** @type {Record<string, GameChoices>} By game. House rules outlast a change of preset. */
  #choices = {};
  /** @type {HouseRules} */
  #house;

  /**
   * @param {ListPresetsResponse} presets @param {RuleOption[]} options @param {Opponents} opponents
   * @param {Setup | undefined} last
   * @param {(setup: Setup) => void} onDeal @param {(setup: Setup) => void} onExplain
   */
  constructor(presets, options, opponents, last, onDeal, onExplain) {
    this.#presets = presets;
    this.#options = options;
    this.#opponents = opponents;
    for (const [game, { usualPlayers }] of Object.entries(CATALOGUE)) {
      const stored = last?.games?.[game] ?? (last?.game === game ? last : undefined);
      const { preset, players = usualPlayers, house = {} } = stored ?? {};
      this.#choices[game] = { preset, players, house };
    }
    this.#game = last && last.game in CATALOGUE ? last.game : "whist";
    const games = Object.entries(CATALOGUE).map(([name, { title }]) => [name, title]);
    drawRadios("games", "game", games, this.#game);
    this.#drawGame();
    this.refresh();

    form.oninput = ({ target }) => this.#noteEdit(/** @type {HTMLInputElement} */ (target));
    byId("reset-house").onclick = () => this.#resetHouseRules();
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
    let [, name, index, cause] = message.match(REFUSED_OPTION) ?? [];
    // The only fault that the service finds with a form's rules as a whole.
    if (name === "rules") [name, cause] = [this.#longestOption(), TOO_LONG];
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

  refresh() {
    const { players } = this.#chosen;
    const large = largeTable({ game: this.#game, players });
    const imposed = { ...large?.rules, players };
    this.#house.refresh(imposed);
    const house = this.#house.read();
    const changed = Object.keys(house).map((name) => `“${this.#house.labelOf(name)}”`);
    byId("players-note").textContent = large?.note ?? "";
    byId("preset-note").textContent = sentences(
      this.#entry.presets[this.#preset.preset]?.note,
      this.#entry.describe?.({ ...this.#preset, ...house, ...imposed }),
      changed.length > 0 && `Your house rules change ${listed(changed)}.`,
    );
    byId("reset-house").hidden = !changed.length;
    this.#opponents.refresh(this.#game);
  }

  /** @param {HTMLInputElement} control */
  #noteEdit(control) {
    const { name, value } = control;
    if (name === "game") {
      this.#game = /** @type {GameName} */ (value);
      this.#drawGame();
    } else if (name === "preset") {
      this.#chosen.preset = value;
      this.#drawHouseRules();
    } else if (name === "players") this.#chosen.players = Number(value);
    this.#house.noteEdit(control, this.#chosen.house);
    this.#opponents.noteEdit(control);
    this.refresh();
    this.hideError();
  }

  #resetHouseRules() {
    this.#chosen.house = {};
    this.#drawHouseRules();
    this.refresh();
    this.hideError();
    /** @type {HTMLElement} */ (byId("presets").querySelector(":checked")).focus();
  }

  /** The option that most likely made the match too long. */
  #longestOption() {
    const { lengthOptions } = this.#entry;
    return lengthOptions.find((name) => name in this.#house.read()) ?? lengthOptions[0];
  }

  /** Put labels in place of names such as "pickTwo". @param {string} text */
  #inPlayersWords(text) {
    return text.replace(/\b[a-z]+[A-Z]\w*/g, (name) => {
      const label = this.#house.labelOf(name);
      return label ? `“${label}”` : name;
    });
  }

  get #chosen() {
    return this.#choices[this.#game];
  }

  get #entry() {
    return CATALOGUE[this.#game];
  }

  /** @returns {Rules} */
  get #preset() {
    /** @type {Rules[]} */
    const presets = this.#presets[this.#game];
    return presets.find(({ preset }) => preset === this.#chosen.preset) ?? presets[0];
  }

  /** @returns {Setup} */
  #read() {
    return {
      game: this.#game,
      preset: this.#preset.preset,
      players: this.#chosen.players,
      house: this.#house.read(),
      games: this.#choices,
      ...this.#opponents.read(),
    };
  }

  #drawGame() {
    const { pitch, showcase, players, presets } = this.#entry;
    document.body.dataset.game = this.#game;
    byId("pitch").textContent = pitch;
    const cards = showcase.map((card, index) => cardFace(card, { "--offset": index - 2 }));
    setChildren(byId("showcase"), ...cards);
    const names = this.#presets[this.#game].map(({ preset }) => preset);
    const titles = names.map((name) => [name, presets[name]?.title ?? name]);
    drawRadios("presets", "preset", titles, this.#preset.preset);
    const counts = players.map((count) => [String(count), String(count)]);
    drawRadios("players", "players", counts, String(this.#chosen.players));
    this.#drawHouseRules();
  }

  #drawHouseRules() {
    // The number of players has a place of its own on the form.
    const options = this.#options.filter(
      ({ game, name }) => game === this.#game && name !== "players",
    );
    this.#house = new HouseRules(options, this.#preset, this.#entry, this.#chosen.house);
  }
}
