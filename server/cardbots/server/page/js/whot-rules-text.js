// A match's rules of Whot, for the Rules panel.

import { sentences } from "./words.js";

/** @import {Rules, Topics} from "./types.js" */

const HIGHEST_STAR = 8;

/** @type {Record<string, string>} */
const DEFENCES = {
  stack: "to add to the debt and pass it on",
  cancel: "to cancel the debt",
  pass: "to hand the debt on unchanged",
};

/** @type {Record<string, string>} */
const DRAWS = {
  end: "Draw one card from the market, which ends your turn.",
  "may-play": "Draw one card from the market. If it fits, you may play it at once.",
  "until-playable": "Draw from the market until a card fits. You may play it at once, or keep it.",
};

/** @type {Record<string, string>} */
const EMPTY_MARKETS = {
  reshuffle: "When it runs out, the played cards are shuffled to make a new one.",
  count: "When it runs out, the lowest count wins the deal.",
  "fewest-cards": "When it runs out, the fewest cards win the deal, then the lowest count.",
  "play-on":
    "When it runs out, whoever cannot play passes. If all pass in a row, the lowest count wins the deal.",
};

/** @type {Record<string, string>} By `emptyMarket`. Under the others, the deal ends. */
const UNPAID_DEBTS = {
  reshuffle: "If even a new market has too few cards, you take those and the rest is forgiven.",
  "play-on": "If the market has too few cards, you take those and the rest is forgiven.",
};

/** @type {Record<string, string>} */
const DOUBLES = {
  number: "more of the same number",
  suit: "more of the same shape",
  either: "more cards, each of the shape or number of the one before",
};

/** @param {Rules} rules */
const goAgain = ({ playAgain }) =>
  `you go again, with ${playAgain === "any" ? "any" : "a matching"} card.`;

/** @param {string} cards Those that may answer. @param {string} defence */
const answer = (cards, defence) =>
  defence === "none" ? `Playing ${cards} is no defence.` : `Play ${cards} ${DEFENCES[defence]}.`;

/** @param {Rules} rules @param {string} count @param {number} number @param {string} [defence] */
const pick = (rules, count, number, defence = rules.defence) =>
  sentences(
    `Pick ${count}: the next player owes ${count} cards.`,
    answer(
      rules.mixedDefence
        ? `any ${rules.pickTwoNumber} or ${rules.pickThreeNumber}`
        : `another ${number}`,
      defence,
    ),
  );

/** @param {Rules} rules */
function generalMarket(rules) {
  const { generalMarketTurn, generalMarketDefence } = rules;
  const then = generalMarketTurn === "next" ? "the turn passes on." : goAgain(rules);
  if (generalMarketDefence === "none")
    return `General market: the others each draw one, and ${then}`;
  return sentences(
    `General market: each of the others in turn owes one card. Once all have drawn, ${then}`,
    answer(`another ${rules.generalMarketNumber}`, generalMarketDefence),
    generalMarketDefence === "cancel" ? "That ends it for everyone." : "It then goes round afresh.",
  );
}

/** @param {Rules} rules */
function match({ match, matchLimit, emptyMarket }) {
  if (match === "single") return "One deal decides the match.";
  if (match === "elimination")
    return `At ${matchLimit} you are out, and the last player left wins.`;
  return sentences(
    "The highest count leaves after each deal, and the last player left wins.",
    emptyMarket === "fewest-cards" && "If the market ran out, whoever has the most cards leaves.",
  );
}

/** @param {Rules} rules @returns {Topics} */
export function whotTopics(rules) {
  const { holdOn, pickTwo, pickThree, suspension } = rules;
  const { pickTwoNumber, pickThreeNumber, suspensionNumber } = rules;
  const hasActions = holdOn || pickTwo || pickThree || suspension || rules.generalMarket;
  const hasDebts =
    pickTwo || pickThree || (rules.generalMarket && rules.generalMarketDefence !== "none");
  return [
    [
      "Aim",
      sentences(
        "Be the first to empty your hand.",
        hasActions &&
          !rules.finishOnAction &&
          (rules.emptyMarket === "play-on"
            ? "You cannot finish on an action card until the market is empty."
            : "You cannot finish on an action card."),
      ),
    ],
    [
      "First card",
      rules.opening === "turn-up-any" &&
        sentences(
          "The market's first card starts the pile, whatever it is.",
          hasActions && "An action card has no effect there.",
          rules.whots > 0 && "If it is a Whot, any card may follow.",
        ),
    ],
    [
      "A turn",
      sentences(
        "Match the top card's shape or number, or draw.",
        rules.voluntaryDraw ? "You may draw even if you could play." : "If you can play, you must.",
      ),
    ],
    ["Drawing", DRAWS[rules.afterDraw]],
    [
      "Doubles",
      rules.doubleDecking &&
        sentences(
          `After a card, you may go on with ${DOUBLES[rules.doubleDeckingBy]}.`,
          hasActions &&
            (rules.doubleDeckingBy === "number"
              ? "Their effects add up, and apply when your turn ends."
              : "A card loses its effect if you cover it with another number."),
        ),
    ],
    [
      "Whot",
      rules.whots > 0 &&
        sentences(
          hasDebts && !rules.whotBlocksPick
            ? "It goes on any card, unless you owe a pick."
            : "It goes on anything.",
          "You call the shape that must follow.",
        ),
    ],
    [`${rules.holdOnNumber}`, holdOn && `Hold on: ${goAgain(rules)}`],
    [`${pickTwoNumber}`, pickTwo && pick(rules, "two", pickTwoNumber, rules.pickTwoDefence)],
    [
      `${pickThreeNumber}`,
      pickThree && pick(rules, "three", pickThreeNumber, rules.pickThreeDefence),
    ],
    [
      `${suspensionNumber}`,
      suspension &&
        sentences(
          "Suspension: the next player is skipped.",
          rules.starEightSkipsTwo &&
            suspensionNumber <= HIGHEST_STAR &&
            `The star ${suspensionNumber} skips two.`,
        ),
    ],
    [`${rules.generalMarketNumber}`, rules.generalMarket && generalMarket(rules)],
    [
      "Debts",
      hasDebts &&
        sentences(
          "Picking up ends your turn.",
          rules.whots > 0 &&
            (rules.whotBlocksPick ? "A Whot clears a debt." : "A Whot is no defence."),
          UNPAID_DEBTS[rules.emptyMarket] ??
            "If the market runs out part-way, the deal ends at once and the rest is forgiven.",
        ),
    ],
    ["Market", EMPTY_MARKETS[rules.emptyMarket]],
    ["Score", `Cards left count against you: face value, stars double, Whots 20. ${match(rules)}`],
  ];
}
