// The hint panel: a bot's ranked moves with their values and reasons, and the odds behind a bid.

import { ApiError } from "./api-error.js";
import { cardFace } from "./cards.js";
import { byId, el, setChildren } from "./dom.js";
import { announce } from "./ledger.js";
import { pressesOver } from "./presses.js";
import { counted, figure, percent, sentences } from "./words.js";

/** @import {Candidate, GetMoveResponse, Move} from "cardbots" */

/** A longer chart leaves out the numbers of tricks at either end that have no real chance. */
const MOST_COLUMNS = 11;

/**
 * A value and its margin, with no more digits than the margin supports.
 * @param {Candidate} candidate @param {string} unit
 */
function valueParts({ value, valueMargin = 0 }, unit) {
  if (value === undefined) return [];
  const isChance = unit !== "points";
  const steps = valueMargin < 1 ? 10 : 1;
  const text = isChance ? percent(value) : figure(Math.round(value * steps) / steps);
  const margin = isChance ? valueMargin * 100 : valueMargin;
  const shownMargin = isChance || margin >= 1 ? Math.round(margin) : Math.round(margin * 10) / 10;
  return [
    el("span", { class: "value" }, text),
    shownMargin > 0 && el("small", { class: "margin" }, ` ±${shownMargin}`),
  ];
}

/** @param {number[]} odds @param {Move} move */
function oddsChart(odds, { bid }) {
  const most = Math.max(...odds);
  const isShown = (/** @type {number} */ chance) => odds.length <= MOST_COLUMNS || chance >= 0.01;
  const [first, last] = [odds.findIndex(isShown), odds.findLastIndex(isShown)];
  const columns = odds.map((chance, tricks) =>
    el(
      "div",
      { role: "img", "aria-label": `${counted(tricks, "trick")}: ${percent(chance)}` },
      el("small", {}, percent(chance)),
      el("i", { "--share": chance / most }),
      String(tricks),
    ),
  );
  return el(
    "figure",
    { class: "odds" },
    el("figcaption", { class: "note" }, `Chance of each number of tricks, bidding ${bid}`),
    el("div", {}, ...columns.slice(first, last + 1)),
  );
}

/** @param {Move} move */
export function movePicture({ card, draw, pass, bid }) {
  const picture = card
    ? cardFace(card)
    : el("span", { class: draw ? "card back" : "token" }, pass ? "✓" : String(bid ?? ""));
  picture.ariaHidden = "true";
  return picture;
}

/**
 * @param {Candidate} candidate @param {string} name @param {string} unit
 * @param {boolean} isForTheMatch @param {(move: Move) => void} play
 */
function candidateRow(candidate, name, unit, isForTheMatch, play) {
  const { move, reason, matchChance } = candidate;
  const button = el(
    "button",
    { class: "move" },
    movePicture(move),
    el("b", {}, name),
    el("span", {}, ...valueParts(candidate, unit)),
    el("span", { class: "reason" }, reason),
    isForTheMatch &&
      matchChance !== undefined &&
      el("span", { class: "match-chance" }, `Chance of winning the match: ${percent(matchChance)}`),
  );
  button.onclick = () => play(move);
  return el("li", {}, button);
}

/** @param {string} unit */
const keyTo = (unit) =>
  sentences(
    "The advised move comes first.",
    unit === "points"
      ? "Each figure is the points that you can expect this round, above the others' average."
      : unit && `Each figure is your ${unit}.`,
  );

/**
 * @param {() => Promise<GetMoveResponse>} advise @param {(move: Move) => string} moveName
 * @param {boolean} isLastRound @param {(move: Move) => void} play @param {AbortSignal} signal
 */
export async function showHint(advise, moveName, isLastRound, play, signal) {
  const body = byId("hint-body");
  setChildren(body, el("p", { class: "note" }, "Thinking…"));
  byId("hint").hidden = false;
  try {
    const { move, candidates = [{ move }], valueUnit = "", trickOdds } = await advise();
    await pressesOver(signal);
    const isForTheMatch = isLastRound || candidates[0].reasonCode === "for-the-match";
    const rows = candidates.map((candidate) =>
      candidateRow(candidate, moveName(candidate.move), valueUnit, isForTheMatch, play),
    );
    setChildren(
      body,
      trickOdds && oddsChart(trickOdds, move),
      el("p", { class: "note" }, keyTo(valueUnit)),
      el("ol", {}, ...rows),
    );
    announce(`Hint: ${moveName(move)}. ${candidates[0].reason ?? ""}`);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof ApiError)) throw error;
    setChildren(body, el("p", { role: "alert" }, `No hint this time: ${error.message}.`));
  }
}

export function closeHint() {
  if (byId("hint").contains(document.activeElement)) byId("ask-hint").focus();
  byId("hint").hidden = true;
}

byId("close-hint").onclick = closeHint;
byId("hint").onkeydown = (event) => {
  if (event.key === "Escape") closeHint();
};
