// What the setup form says of each game, preset and bot. The options come from the server.

import { scheduleLabel, scheduleText } from "./whist-schedule.js";

/** @import {Rules} from "./types.js" */

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} pitch
 * @property {string[]} showcase
 * @property {number[]} players
 * @property {number} usualPlayers
 * @property {{from: number, rules: Rules, note: string}} [largeTable]
 * The rules that this many players or more cannot do without.
 * @property {Idle} idle
 * @property {string[]} lengthOptions Those that can make a match too long to keep, likeliest first.
 * @property {Record<string, (value: string, rules: Rules) => string>} [choiceLabels]
 * By option, where the server's labels are not true of every table.
 * @property {(rules: Rules) => string} [describe] What the notes on the presets cannot know.
 * @property {Record<string, {title: string, note: string}>} presets
 */

/**
 * By option: when it has no effect though one of its `needs` holds, as those cannot say "and".
 * @typedef {Record<string, (valueOf: (option: string) => any) => boolean>} Idle
 */

const PICKS = ["pickTwo", "pickThree"];

/** @type {Record<string, number>} Each level's strength. */
export const LEVELS = { beginner: 0, easy: 30, medium: 60, hard: 90, expert: 100 };

/** @type {Record<string, {title: string, note: string}>} */
export const TEST_AGENTS = {
  random: {
    title: "Random",
    note: "Random is for testing. It plays any move that the rules allow.",
  },
  heuristic: {
    title: "Rule-based",
    note: "Rule-based is for testing. It follows a few rules of thumb, and never thinks ahead.",
  },
  ismcts: {
    title: "Untrained",
    note: "Untrained is for testing. It thinks ahead but has learnt nothing, and may hoard cards in Whot.",
  },
};

/** @type {Record<string, {note: string}>} */
export const TEST_PERSONALITIES = {
  ruthless: {
    note: "Ruthless is for testing. It does whatever wins, and in Whot may draw turn after turn when it could play.",
  },
};

/** @type {Record<import("./types.js").GameName, Entry>} */
export const CATALOGUE = {
  whist: {
    title: "Whist",
    pitch: "Say how many tricks you will take, then take exactly that many.",
    showcase: ["10D", "JC", "QH", "KS", "AH"],
    players: [2, 3, 4, 5, 6, 7, 8],
    usualPlayers: 4,
    largeTable: {
      from: 7,
      rules: { deck: "full" },
      note: "Seven or eight play with all 52 cards.",
    },
    idle: {
      mustTrump: (valueOf) =>
        valueOf("trumpOrder")?.every((/** @type {string} */ suit) => suit === "none"),
      hookFromSize: (valueOf) => valueOf("bidding") === "secret",
    },
    lengthOptions: ["roundSizes", "scoreTable"],
    choiceLabels: { schedule: scheduleLabel },
    describe: scheduleText,
    presets: {
      standard: { title: "Standard", note: "An exact bid earns 50 or more." },
      romanian: {
        title: "Romanian",
        note: "Small scores, with a bonus or a penalty for five in a row.",
      },
      "oh-hell": { title: "Oh Hell", note: "The full deck, and no need to trump." },
    },
  },
  whot: {
    title: "Whot",
    pitch: "Match the shape or the number, and be the first to empty your hand.",
    showcase: ["circle-7", "triangle-12", "cross-5", "star-4", "whot"],
    players: [2, 3, 4, 5, 6, 7, 8],
    usualPlayers: 3,
    idle: {
      defence: (valueOf) => PICKS.every((pick) => !valueOf(pick) || valueOf(`${pick}Defence`)),
      mixedDefence: (valueOf) =>
        !PICKS.every(valueOf) ||
        PICKS.every((pick) => (valueOf(`${pick}Defence`) ?? valueOf("defence")) === "none"),
      whotBlocksPick: (valueOf) => valueOf("whots") === 0,
      playAgain: (valueOf) => !valueOf("holdOn") && valueOf("generalMarketTurn") === "next",
    },
    lengthOptions: ["matchLimit", "maxTurns"],
    presets: {
      standard: { title: "Standard", note: "No action cards. Reach 100 points and you are out." },
      british: { title: "British", note: "The standard game, with four Whots in the pack." },
      nigerian: {
        title: "Nigerian",
        note: "One deal, with hold on, picks, suspension and general market.",
      },
    },
  },
};
