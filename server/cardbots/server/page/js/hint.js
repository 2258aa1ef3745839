// The hint panel: a bot's ranked moves with their values and reasons, and the odds behind a bid.

import { ApiError } from "./api-error.js";
import { cardFace } from "./cards.js";
import { byId, el, setChildren } from "./dom.js";
import { announce } from "./ledger.js";
import { pressesOver } from "./presses.js";
import { counted, figure } from "./words.js";

/** @import {Advice, Candidate, Move} from "./types.js" */

/** A longer chart leaves out the numbers of tricks at either end that have no real chance. */
const MOST_COLUMNS = 11;

/** @param {number} chance */
const percent = (chance) => `${Math.round(chance * 100)}%`;

/** @param {number} value @param {string} unit */
export const valueText = (value, unit) =>
  unit.startsWith("chance") ? percent(value) : figure(Math.round(value * 10) / 10);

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

/** @param {Candidate} candidate @param {string} name @param {string} unit @param {(move: Move) => void} play */
function candidateRow({ move, value, reason }, name, unit, play) {
  const button = el(
    "button",
    { class: "move" },
    movePicture(move),
    el("b", {}, name),
    el("span", { class: "value" }, value !== undefined && valueText(value, unit)),
    el("span", { class: "reason" }, reason),
  );
  button.onclick = () => play(move);
  return el("li", {}, button);
}

/**
 * @param {() => Promise<Advice>} advise @param {(move: Move) => string} moveName
 * @param {(move: Move) => void} play @param {AbortSignal} signal
 */
export async function showHint(advise, moveName, play, signal) {
  const body = byId("hint-body");
  setChildren(body, el("p", { class: "note" }, "Thinking…"));
  byId("hint").hidden = false;
  try {
    const { move, candidates = [{ move }], valueUnit = "", trickOdds } = await advise();
    await pressesOver(signal);
    const measure = valueUnit === "points" ? "points ahead of the others" : valueUnit;
    const rows = candidates.map((candidate) =>
      candidateRow(candidate, moveName(candidate.move), valueUnit, play),
    );
    setChildren(
      body,
      trickOdds && oddsChart(trickOdds, move),
      valueUnit ? el("p", { class: "note" }, `Best first, by ${measure}`) : undefined,
      el("ol", {}, ...rows),
    );
    byId("hint").scrollIntoView({ block: "nearest" });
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
