// The part of the setup form that chooses the bots: their level and their personality.

import { LEVELS, TEST_AGENTS, TEST_PERSONALITIES } from "./catalogue.js";
import { byId } from "./dom.js";
import { levelText, ownLevel, saveLevel } from "./own-level.js";
import { drawRadios } from "./radios.js";
import { capitalized } from "./words.js";

/** @import {ListAgentsResponse} from "cardbots" */
/** @import {Setup} from "./storage.js" */
/** @import {GameName} from "./types.js" */

const follow = /** @type {HTMLInputElement} */ (byId("follow"));

export class Opponents {
  #agents;
  #personalities;
  #agent;
  #personality;
  /** Whether a level was pressed since the last deal. Bots that follow then start again from it. */
  #isLevelNew = false;

  /** @param {ListAgentsResponse} listing @param {Setup} [last] */
  constructor({ agents, defaultAgent, personalities }, last) {
    this.#agents = agents;
    // The first leaves an agent as its config made it, so it is sent as none.
    this.#personalities = personalities.slice(1);
    this.#agent = agents.find(({ name }) => name === last?.agent)?.name ?? defaultAgent;
    this.#personality = this.#personalities.find(({ name }) => name === last?.personality)?.name;
    follow.checked = Boolean(last?.follows);
    this.#drawAgents();
    this.#drawPersonalities();
    const isTesting = TEST_AGENTS[this.#agent] || TEST_PERSONALITIES[this.#personality];
    byId("testing").toggleAttribute("open", Boolean(isTesting));
  }

  /** @param {HTMLInputElement} control */
  noteEdit({ name, value }) {
    if (name === "personality") this.#personality = value;
    if (name !== "agent") return;
    this.#agent = value;
    this.#isLevelNew = true;
  }

  read() {
    return { agent: this.#agent, personality: this.#personality ?? "", follows: this.#follows };
  }

  /** The level for a match that starts now, if the bots are to play at the person's. @param {GameName} game */
  startMatch(game) {
    const level = this.#followedLevel(game);
    // What the last match did to the level is now old news.
    if (this.#follows)
      saveLevel(game, level && { strength: level.strength, choices: level.choices });
    this.#isLevelNew = false;
    return level;
  }

  /** @param {GameName} game */
  refresh(game) {
    const level = this.#followedLevel(game);
    // At the person's own level no button is on, so each one does something.
    for (const radio of byId("setup-form").querySelectorAll("input")) {
      if (radio.name === "agent") radio.checked = !level && radio.value === this.#agent;
    }
    const { description = "", isAdjustable } = this.#chosenAgent;
    let note = TEST_AGENTS[this.#agent]?.note ?? description;
    if (level) note = `${levelText(level)} Pick a level to start again from it.`;
    else if (this.#follows)
      note = "The bots start at this level, and follow yours after each match.";
    byId("agent-note").textContent = note;
    for (const id of ["follow-choice", "personality-choice", "test-personalities"]) {
      byId(id).hidden = !isAdjustable;
    }
    const personality = this.#personalities.find(({ name }) => name === this.#personality);
    byId("personality-note").textContent =
      TEST_PERSONALITIES[this.#personality]?.note ?? personality?.description ?? "";
  }

  get #chosenAgent() {
    return this.#agents.find(({ name }) => name === this.#agent);
  }

  get #follows() {
    return follow.checked && Boolean(this.#chosenAgent.isAdjustable);
  }

  /** @param {GameName} game */
  #followedLevel(game) {
    return this.#follows && !this.#isLevelNew ? ownLevel(game) : undefined;
  }

  #drawAgents() {
    const names = this.#agents.map(({ name }) => name);
    const levels = Object.keys(LEVELS).filter((name) => names.includes(name));
    const tests = Object.keys(TEST_AGENTS).filter((name) => names.includes(name));
    const others = names.filter((name) => ![...levels, ...tests].includes(name));
    const rows = {
      levels: levels.map((name) => [name, capitalized(name)]),
      "other-agents": others.map((name) => [name, name]),
      "test-agents": tests.map((name) => [name, TEST_AGENTS[name].title]),
    };
    for (const [id, choices] of Object.entries(rows)) drawRadios(id, "agent", choices);
  }

  #drawPersonalities() {
    const all = this.#personalities.map(({ name }) => [name, capitalized(name)]);
    const rows = {
      personalities: [["", "Usual"], ...all.filter(([name]) => !TEST_PERSONALITIES[name])],
      "test-personalities": all.filter(([name]) => TEST_PERSONALITIES[name]),
    };
    for (const [id, choices] of Object.entries(rows)) {
      drawRadios(id, "personality", choices, this.#personality ?? "");
    }
  }
}
