// The review of a finished match: how it went, and each fault on the table as it stood.

import { ApiError } from "./api-error.js";
import { byId, el, nextEvent, setChildren } from "./dom.js";
import { movePicture, valueText } from "./hint.js";
import { announce } from "./ledger.js";
import { outlookChart } from "./review-chart.js";
import { drawTable, setPrompt } from "./table.js";
import { YOU, capitalized, counted, listed, playName, sentences } from "./words.js";

/** @import {Game, Judgement, Move, Review, Table} from "./types.js" */

const FAULTS = ["blunder", "mistake", "inaccuracy"];

/** @param {Move} move */
function moveName(move) {
  if (move.card) return playName(move);
  return move.draw ? "Draw" : move.pass ? "End the turn" : `Bid ${move.bid}`;
}

/** @param {Review} review */
function verdict({ decisions = [], summary }) {
  const { choices = 0, strength, strengthLow, strengthHigh, cutShort } = summary;
  const counts = FAULTS.flatMap((grade) => {
    const { length } = decisions.filter((each) => each.grade === grade);
    return length ? [counted(length, grade).replace("cys", "cies")] : [];
  });
  return sentences(
    `${capitalized(listed(counts) || "no faults")} in ${counted(choices, "choice")}.`,
    strength !== undefined &&
      `A bot of strength ${strength} out of 100 (${strengthLow} to ${strengthHigh}) loses as much.`,
    cutShort && "Time ran short, so some faults may be missing.",
  );
}

/** @param {string} label @param {Move} move @param {string} [reason] @param {string} [value] */
const moveRow = (label, move, reason, value) =>
  el(
    "div",
    { class: "move" },
    movePicture(move),
    el("b", {}, `${label}: ${moveName(move)}`),
    el("span", { class: "value" }, value),
    el("span", { class: "reason" }, reason),
  );

/** @param {Judgement} fault @param {string} unit */
function comparison({ move, moveReason, best, reason, loss = 0 }, unit) {
  const gain = unit === "points" ? `${valueText(loss, unit)} pts` : valueText(loss, unit);
  return [moveRow("You", move, moveReason), moveRow("Better", best, reason, `+${gain}`)];
}

/** @param {Judgement} fault @param {Game} game @param {Table} final */
function drawAsItStood({ deal, view: views }, game, final) {
  const view = views?.[game.name];
  const table = { ...game.rewound(final, deal - 1), toMove: YOU, outcome: undefined };
  drawTable(game.scene({ table, view }), view.scores, YOU);
}

/** @param {Review} review @param {Game} game @param {Table} table */
function drawReview(review, game, table) {
  const faults = (review.decisions ?? []).filter(({ grade }) => FAULTS.includes(grade));
  const title = el("b");
  const rows = el("div");
  const earlier = el("button", { "aria-label": "Earlier fault" }, "‹");
  const later = el("button", { "aria-label": "Later fault" }, "›");
  const chart = outlookChart(review, faults, game.dealName, show);

  /** @param {Judgement} fault */
  function show(fault) {
    const at = faults.indexOf(fault);
    title.textContent = `${capitalized(fault.grade)} · ${at + 1} of ${faults.length}`;
    setChildren(rows, ...comparison(fault, review.valueUnit));
    earlier.onclick = () => show(faults.at(at - 1) ?? fault);
    later.onclick = () => show(faults[(at + 1) % faults.length]);
    chart?.mark(fault);
    drawAsItStood(fault, game, table);
    setPrompt(`The table as it stood in ${game.dealName} ${fault.deal}.`);
    announce(`${title.textContent}. ${moveName(fault.best)} was better. ${fault.reason ?? ""}`);
  }

  const stepper = el("div", { class: "stepper" }, earlier, title, later);
  setChildren(
    byId("review-body"),
    faults.length > 0 && el("div", { class: "fault" }, stepper, rows),
    el("p", { id: "verdict" }, verdict(review)),
    chart?.figure,
  );
  const [worst] = faults.toSorted((a, b) => (b.loss ?? 0) - (a.loss ?? 0));
  if (worst) show(worst);
  else announce(verdict(review));
}

/**
 * Show the review until the person closes it.
 * @param {() => Promise<Review>} ask @param {Game} game @param {Table} table @param {AbortSignal} signal
 */
export async function showReview(ask, game, table, signal) {
  let isOpen = true;
  /** @param {string} text @param {import("./dom.js").Attributes} attributes */
  const say = (text, attributes) => setChildren(byId("review-body"), el("p", attributes, text));
  say("Going over your moves…", { class: "note" });
  byId("review").hidden = false;
  byId("review").focus();
  ask().then(
    (review) => isOpen && drawReview(review, game, table),
    (error) => {
      if (!(error instanceof ApiError)) throw error;
      if (isOpen) say(`No review this time: ${error.message}.`, { role: "alert" });
    },
  );
  try {
    await nextEvent(byId("close-review"), "click", signal);
  } finally {
    isOpen = false;
    byId("review").hidden = true;
  }
}

byId("review").onkeydown = ({ key }) => {
  const [earlier, later] = byId("review").querySelectorAll("button:not(.close)");
  const button = { ArrowLeft: earlier, ArrowRight: later, Escape: byId("close-review") }[key];
  if (button instanceof HTMLElement) button.click();
};
