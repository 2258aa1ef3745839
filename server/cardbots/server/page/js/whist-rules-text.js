// A match's rules of Whist, for the Rules panel.

import { el } from "./dom.js";
import { counted, figure, listed, sentences } from "./words.js";

/** @import {ScoreRow} from "cardbots" */
/** @import {Rules, Topics} from "./types.js" */

/** @type {Record<number, string>} By the number of players. */
const SHORT_DECK_LOWEST = { 2: "jack", 3: "9", 4: "7", 5: "5", 6: "3" };

/** @type {Record<string, string>} */
const ONE_CARD_ROUNDS = {
  forehead: "A one-card round is bid seeing every card but your own.",
  blind: "A one-card round is bid blind: nobody sees any player's card.",
  "forehead-then-blind":
    "A one-card round is bid seeing every card but your own in the first half of the match, and blind in the second.",
  "blind-then-forehead":
    "A one-card round is bid blind in the first half of the match, and seeing every card but your own in the second.",
};

/** @type {Record<string, string>} */
const TRUMP_CARDS = {
  stock: "A turned-up card sets the trump suit. A round that deals the whole deck has none.",
  dealer:
    "The dealer, who sits before the first to lead, shows their last card and keeps it. It sets the trump suit.",
};

/** @type {Record<string, string>} */
const ONE_CARD_STREAKS = {
  ignore: "One-card rounds do not count.",
  count: "One-card rounds count like any other.",
  reset: "A one-card round ends every run.",
};

/** @param {Rules} rules */
function deck({ deck, players }) {
  if (deck === "full") return "All 52 cards are used.";
  return `The deck has ${8 * players} cards, from the ${SHORT_DECK_LOWEST[players]} up.`;
}

/** @param {number[]} sizes */
function roundsOf(sizes) {
  const named = [...new Set(sizes)].sort((a, b) => a - b).map(String);
  return `Rounds of ${listed(named, "or")} ${named.join() === "1" ? "card" : "cards"}`;
}

/** @param {Rules} rules */
function trumps({ trumpOrder, noTrumpSizes, trumpFrom }) {
  const order = trumpOrder?.map((/** @type {string} */ suit) => suit.replace("none", "no trumps"));
  return sentences(
    order
      ? `Trumps go round by round in this order, which repeats: ${order.join(", ")}.`
      : TRUMP_CARDS[trumpFrom],
    noTrumpSizes && `${roundsOf(noTrumpSizes)} have no trumps.`,
  );
}

/** @param {Rules} rules */
function bidLimits({ bidding, hook, hookFromSize }) {
  if (bidding === "secret") return "Nobody sees a bid until all are in.";
  const who =
    hookFromSize > 1 ? `In rounds of ${hookFromSize} cards or more, the last` : "The last";
  return hook && `${who} may not make the bids add up to the number of tricks: this is the hook.`;
}

/** @param {Rules} rules */
function exactBid({ exactBase, exactStep, exactScoring }) {
  const extra = exactScoring === "squared" ? "times the bid squared" : "for each trick";
  return `An exact bid earns ${exactBase}${exactStep ? `, and ${exactStep} ${extra}` : ""}.`;
}

/** @param {Rules} rules */
function miss({ missScoring, missStep }) {
  if (!missStep) return "A miss scores nothing.";
  const growing = (/** @type {number[]} */ ...steps) =>
    `A miss by 1, 2, 3 or 4 tricks costs ${listed(
      steps.map((step) => String(step * missStep)),
      "or",
    )}, and so on.`;
  /** @type {Record<string, string>} */
  const misses = {
    "tricks-off": `A miss costs ${missStep} for each trick over or under.`,
    "tricks-won": `A miss earns only ${missStep} for each trick taken.`,
    triangular: growing(1, 3, 6, 10),
    squared: growing(1, 4, 9, 16),
    "minus-bid": `A miss costs ${missStep} for each trick bid.`,
  };
  return misses[missScoring];
}

/** @param {ScoreRow[]} rows */
function exceptions(rows) {
  const lines = rows.map(({ bid, tricks, points, cards }) => {
    const round = cards ? ` in a round of ${counted(cards, "card")}` : "";
    return el("li", {}, `Bidding ${bid} and taking ${tricks}${round} scores ${figure(points)}.`);
  });
  return el("ul", {}, ...lines);
}

/** @param {Rules} rules @param {number[]} schedule @returns {Topics} */
export const whistTopics = (rules, schedule) => [
  ["Aim", "Take exactly as many tricks as you bid. The highest total after the last round wins."],
  ["Cards", deck(rules)],
  [
    "Rounds",
    `${counted(schedule.length, "round")}. Cards for each player: ${schedule.join(", ")}.`,
  ],
  ["Trumps", trumps(rules)],
  [
    "Bids",
    sentences("Each player bids once.", bidLimits(rules), ONE_CARD_ROUNDS[rules.oneCardRounds]),
  ],
  [
    "Tricks",
    sentences(
      "Follow the suit led if you can.",
      rules.mustTrump ? "If not, you must play a trump if you have one." : "If not, play any card.",
      "The highest trump wins, or else the highest card of the suit led. Aces are high. The winner leads next.",
    ),
  ],
  ["Score", sentences(exactBid(rules), miss(rules))],
  ["Except", rules.scoreTable && exceptions(rules.scoreTable)],
  [
    "Streaks",
    rules.streakLength > 0 &&
      sentences(
        `A run of ${counted(rules.streakLength, "exact bid")} earns ${rules.streakBonus} more,`,
        `and as many misses cost ${rules.streakPenalty}.`,
        !rules.streakResetSizes?.includes(1) && ONE_CARD_STREAKS[rules.streakOneCardRounds],
        rules.streakResetSizes && `${roundsOf(rules.streakResetSizes)} end every run.`,
      ),
  ],
];
