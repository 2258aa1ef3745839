// What the browser remembers between visits. Every later release must open this format.

const KEY = "cardbots";
const VERSION = 1;

/**
 * @typedef {object} Level
 * @property {number} strength
 * @property {number} choices How many it rests on.
 * @property {number} [before] The bots' strength in the match that last changed it.
 * @typedef {object} SavedMatch
 * @property {string} record
 * @property {string} agent
 * @property {string} [personality]
 * @property {string} preset
 * @property {boolean} [follows] Whether the match counts towards the person's level.
 * @property {Level} [level] Theirs at the deal, if the bots play at it.
 * @property {boolean} [isOver]
 * @property {number} [resultsSeen] How many rounds' or deals' results the person has closed.
 * @property {import("./types.js").Remark[]} [remarks] The Moves list, if it is up to date.
 * @typedef {{preset: string, players: number, house: import("./types.js").Rules}} GameChoices
 * @typedef {object} Setup
 * @property {import("./types.js").GameName} game
 * @property {string} preset
 * @property {number} players
 * @property {string} agent
 * @property {string} [personality] Empty for the agent's own.
 * @property {boolean} [follows] Whether the bots follow the person's level.
 * @property {import("./types.js").Rules} house The options that differ from the preset.
 * @property {Record<string, GameChoices>} [games] What was chosen for each game.
 * @typedef {{match?: SavedMatch, setup?: Setup, pace?: string, levels?: Record<string, Level>}} Saved
 */

/** @returns {Saved} */
export function load() {
  try {
    const saved = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return saved.version === VERSION ? saved : {};
  } catch {
    return {};
  }
}

/** False if the browser refuses. @param {Saved} changes */
export function save(changes) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...load(), ...changes, version: VERSION }));
    return true;
  } catch (error) {
    console.warn("The match goes on, but a reload will lose it.", error);
    return false;
  }
}
