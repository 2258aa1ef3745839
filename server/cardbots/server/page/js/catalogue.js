// What the setup form says of each game, preset and option. Their values come from the server.

/**
 * An option is a switch, unless it has `choices`, a `range` or `isList`.
 * @typedef {object} Option
 * @property {string} key
 * @property {string} label
 * @property {Record<string, string>} [choices]
 * @property {[number, number]} [range]
 * @property {boolean} [isList]
 *
 * @typedef {object} Entry
 * @property {string} title
 * @property {string} pitch
 * @property {string[]} showcase
 * @property {number[]} players
 * @property {number} usualPlayers
 * @property {Record<string, {title: string, note: string}>} presets
 * @property {Option[]} options
 */

/** @type {[number, number]} */
const POINTS = [0, 10_000];

export const LEVELS = ["beginner", "easy", "medium", "hard", "expert"];

/** @type {Record<import("./types.js").GameName, Entry>} */
export const CATALOGUE = {
  whist: {
    title: "Whist",
    pitch: "Say how many tricks you will take, then take exactly that many.",
    showcase: ["10D", "JC", "QH", "KS", "AH"],
    players: [3, 4, 5, 6],
    usualPlayers: 4,
    presets: {
      standard: {
        title: "Standard",
        note: "One card up to eight and back. An exact bid earns 50 or more.",
      },
      romanian: {
        title: "Romanian",
        note: "Small scores, with a bonus or a penalty for five in a row.",
      },
      "oh-hell": {
        title: "Oh Hell",
        note: "The full deck, ten cards down to one and back. No need to trump.",
      },
    },
    options: [
      {
        key: "schedule",
        label: "Cards per round",
        choices: { "1-8-1": "1 to 8 to 1", "8-1-8": "8 to 1 to 8", "10-1-10": "10 to 1 to 10" },
      },
      { key: "roundSizes", label: "Or your own rounds", isList: true },
      { key: "deck", label: "Deck", choices: { short: "8 cards a player", full: "All 52 cards" } },
      { key: "mustTrump", label: "Must trump if unable to follow" },
      { key: "hook", label: "Hook: bids may not add up to the tricks" },
      { key: "exactBase", label: "Points for an exact bid", range: POINTS },
      { key: "exactStep", label: "Extra for each trick bid", range: POINTS },
      {
        key: "missScoring",
        label: "A missed bid",
        choices: { "tricks-off": "Loses per trick off", "tricks-won": "Gains per trick won" },
      },
      { key: "missStep", label: "Points per trick in a miss", range: POINTS },
      { key: "streakLength", label: "Streak length (0 for none)", range: [0, 200] },
      { key: "streakBonus", label: "Streak bonus", range: POINTS },
      { key: "streakPenalty", label: "Streak penalty", range: POINTS },
    ],
  },
  whot: {
    title: "Whot",
    pitch: "Match the shape or the number, and be the first to empty your hand.",
    showcase: ["circle-7", "triangle-12", "cross-5", "star-4", "whot"],
    players: [2, 3, 4, 5, 6, 7, 8],
    usualPlayers: 3,
    presets: {
      standard: { title: "Standard", note: "No action cards. Reach 100 points and you are out." },
      british: { title: "British", note: "The standard game, with four Whots in the pack." },
      nigerian: {
        title: "Nigerian",
        note: "One deal, with hold on, picks, suspension and general market.",
      },
    },
    options: [
      {
        key: "match",
        label: "Match",
        choices: { single: "One deal", elimination: "Out at a limit", knockout: "Knockout" },
      },
      { key: "matchLimit", label: "Points that put you out", range: [1, 100_000] },
      { key: "handSize", label: "Cards dealt", range: [3, 8] },
      { key: "whots", label: "Whots in the pack", range: [0, 5] },
      {
        key: "opening",
        label: "First card",
        choices: { lead: "Is led", "turn-up": "Is turned up" },
      },
      { key: "holdOn", label: "1: hold on" },
      { key: "pickTwo", label: "2: pick two" },
      { key: "pickThree", label: "5: pick three" },
      { key: "suspension", label: "8: suspension" },
      { key: "starEightSkipsTwo", label: "The star 8 skips two" },
      { key: "generalMarket", label: "14: general market" },
      {
        key: "defence",
        label: "Answering a pick",
        choices: { stack: "Passes it on", cancel: "Cancels it", none: "Is not allowed" },
      },
      { key: "whotBlocksPick", label: "A Whot blocks a pick" },
      {
        key: "playAgain",
        label: "Going again",
        choices: { matching: "A matching card", any: "Any card" },
      },
      { key: "finishOnAction", label: "May finish on an action card" },
      { key: "voluntaryDraw", label: "May draw instead of playing" },
      {
        key: "emptyMarket",
        label: "An empty market",
        choices: { reshuffle: "Is reshuffled", count: "Ends the deal" },
      },
      { key: "maxTurns", label: "Most turns in a deal", range: [1, 10_000] },
    ],
  },
};
