// The rules of the match in hand, in a few lines.

import { byId, el, setChildren } from "./dom.js";

/** @import {Rules, Table} from "./types.js" */
/** @typedef {[string, string | false][]} Topics A topic with no text does not apply. */

/** @param {(string | false)[]} sentences */
const joined = (...sentences) => sentences.filter(Boolean).join(" ");

/** @param {Rules} rules @returns {Topics} */
const whistTopics = (rules) => [
  ["Aim", "Take exactly as many tricks as you bid. The highest total after the last round wins."],
  ["Trumps", "A turned-up card sets the trump suit. A round that deals the whole deck has none."],
  [
    "Bids",
    joined(
      "Each player bids once.",
      rules.hook &&
        "The last may not make the bids add up to the number of tricks: this is the hook.",
    ),
  ],
  [
    "Tricks",
    joined(
      "Follow the suit led if you can.",
      rules.mustTrump ? "If not, you must play a trump if you have one." : "If not, play any card.",
      "The highest trump wins, or else the highest card of the suit led. Aces are high. The winner leads next.",
    ),
  ],
  [
    "Score",
    joined(
      `An exact bid earns ${rules.exactBase}, and ${rules.exactStep} for each trick.`,
      rules.missScoring === "tricks-off"
        ? `A miss costs ${rules.missStep} for each trick over or under.`
        : `A miss earns only ${rules.missStep} for each trick taken.`,
    ),
  ],
  [
    "Streaks",
    rules.streakLength > 0 &&
      joined(
        `${rules.streakLength} exact bids in a row earn ${rules.streakBonus} more,`,
        `and as many misses cost ${rules.streakPenalty}. One-card rounds do not count.`,
      ),
  ],
];

/** @type {Record<string, string>} */
const DEFENCES = {
  stack: "Play the same number to add to the debt and pass it on.",
  cancel: "Play the same number to cancel the debt.",
  none: "The same number is no defence.",
};

/** @param {Rules} rules @returns {Topics} */
function whotTopics(rules) {
  const again = `go again, with ${rules.playAgain === "any" ? "any" : "a matching"} card.`;
  /** @type {Record<string, string>} */
  const matches = {
    single: "One deal decides the match.",
    elimination: `At ${rules.matchLimit} you are out, and the last player left wins.`,
    knockout: "The highest count leaves after each deal, and the last player left wins.",
  };
  return [
    [
      "Aim",
      joined(
        "Be the first to empty your hand.",
        !rules.finishOnAction && "You cannot finish on an action card.",
      ),
    ],
    [
      "A turn",
      joined(
        "Match the top card's shape or number, or draw one card from the market.",
        rules.voluntaryDraw ? "You may draw even if you could play." : "If you can play, you must.",
      ),
    ],
    ["Whot", rules.whots > 0 && "It goes on anything, and you call the shape that must follow."],
    ["1", rules.holdOn && `Hold on: you ${again}`],
    ["2", rules.pickTwo && "Pick two: the next player owes two cards."],
    ["5", rules.pickThree && "Pick three: the next player owes three cards."],
    [
      "8",
      rules.suspension &&
        joined(
          "Suspension: the next player is skipped.",
          rules.starEightSkipsTwo && "The star 8 skips two.",
        ),
    ],
    ["14", rules.generalMarket && `General market: the others each draw one, and you ${again}`],
    [
      "Debts",
      (rules.pickTwo || rules.pickThree) &&
        joined(
          DEFENCES[rules.defence],
          rules.whotBlocksPick && "A Whot clears it.",
          "Picking up ends your turn.",
        ),
    ],
    [
      "Market",
      rules.emptyMarket === "count" && "When it runs out, the lowest count wins the deal.",
    ],
    [
      "Score",
      `Cards left count against you: face value, stars double, Whots 20. ${matches[rules.match]}`,
    ],
  ];
}

/** @param {Table} table */
export function writeRules(table) {
  const topics = table.whist ? whistTopics(table.whist.rules) : whotTopics(table.whot.rules);
  const entries = topics.flatMap(([term, text]) =>
    text ? [el("dt", {}, term), el("dd", {}, text)] : [],
  );
  setChildren(byId("rules-text"), ...entries);
}
