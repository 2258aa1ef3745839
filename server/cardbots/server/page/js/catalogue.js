// What the setup form says of each game and preset. The options come from the server.

/**
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} pitch
 * @property {string[]} showcase
 * @property {number[]} players
 * @property {number} usualPlayers
 * @property {{from: number, rules: import("./types.js").Rules, note: string}} [largeTable]
 * The rules that this many players or more cannot do without.
 * @property {Idle} idle
 * @property {Record<string, {title: string, note: string}>} presets
 */

/**
 * By option: when it has no effect though one of its `needs` holds, as those cannot say "and".
 * @typedef {Record<string, (valueOf: (option: string) => any) => boolean>} Idle
 */

const PICKS = ["pickTwo", "pickThree"];

export const LEVELS = ["beginner", "easy", "medium", "hard", "expert"];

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
    },
    presets: {
      standard: {
        title: "Standard",
        note: "One card up to a full hand and back. An exact bid earns 50 or more.",
      },
      romanian: {
        title: "Romanian",
        note: "Small scores, with a bonus or a penalty for five in a row.",
      },
      "oh-hell": {
        title: "Oh Hell",
        note: "The full deck, up to ten cards, down to one and back. No need to trump.",
      },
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
