// The review of a finished match: how it went, and each fault on the table as it stood.

import { ApiError } from "./api-error.js";
import { byId, el, nextEvent, setChildren } from "./dom.js";
import { movePicture } from "./hint.js";
import { announce } from "./ledger.js";
import { courseChart } from "./review-chart.js";
import { drawTable, setPrompt } from "./table.js";
import { YOU, capitalized, counted, listed, percent, playName, sentences } from "./words.js";

/** @import {Move, ReviewGameResponse, ReviewedDecision, Table} from "cardbots" */
/** @import {Game} from "./types.js" */

const FAULTS = ["blunder", "mistake", "inaccuracy"];

/** @param {Move} move */
function moveName(move) {
  if (move.card) return playName(move);
  return move.draw ? "Draw" : move.pass ? "End the turn" : `Bid ${move.bid}`;
}

/** @param {ReviewGameResponse} review */
function verdict({ decisions = [], summary }) {
  const { choices = 0, strength, strengthLow, strengthHigh } = summary;
  const counts = FAULTS.flatMap((grade) => {
    const { length } = decisions.filter((each) => each.grade === grade);
    return length ? [counted(length, grade).replace("cys", "cies")] : [];
  });
  return sentences(
    `${capitalized(listed(counts) || "no faults")} in ${counted(choices, "choice")}.`,
    strength !== undefined &&
      `A bot of strength ${strength} out of 100 (${strengthLow} to ${strengthHigh}) loses as much.`,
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

/** What the better move gains, in the unit that decided the grade. @param {ReviewedDecision} fault @param {string} unit */
function gainText({ loss = 0, matchLoss }, unit) {
  if (matchLoss !== undefined) return `+${percent(matchLoss)} to win the match`;
  if (unit !== "points") return `+${percent(loss)} ${unit.replace("chance of winning", "to win")}`;
  return `+${counted(loss < 1 ? Number(loss.toPrecision(1)) : Math.round(loss), "point")}`;
}

/** @param {ReviewedDecision} fault @param {string} unit */
const comparison = (fault, unit) => [
  moveRow("You", fault.move, fault.moveReason),
  moveRow("Better", fault.best, fault.reason, gainText(fault, unit)),
];

/** @param {ReviewedDecision} a @param {ReviewedDecision} b */
const worstFirst = (a, b) =>
  FAULTS.indexOf(a.grade) - FAULTS.indexOf(b.grade) ||
  (b.matchLoss ?? 0) - (a.matchLoss ?? 0) ||
  (b.loss ?? 0) - (a.loss ?? 0);

/** @param {ReviewedDecision} fault @param {Game} game @param {Table} final */
function drawAsItStood({ deal, view: views }, game, final) {
  const view = views?.[game.name];
  /** @type {Table} */
  const table = { ...game.rewound(final, deal - 1), toMove: YOU, outcome: undefined };
  drawTable(game.scene({ table, view }), view.scores, YOU);
}

/** @param {ReviewGameResponse} review @param {Game} game @param {Table} table */
function drawReview(review, game, table) {
  const faults = (review.decisions ?? []).filter(({ grade }) => FAULTS.includes(grade));
  const title = byId("fault-title");
  const rows = el("div", { class: "fault" });
  const chart = courseChart(review, faults, table, show);

  /** @param {ReviewedDecision} fault */
  function show(fault) {
    const at = faults.indexOf(fault);
    title.textContent = `${capitalized(fault.grade)} · ${at + 1} of ${faults.length}`;
    setChildren(rows, ...comparison(fault, review.valueUnit));
    byId("review-body").scrollTop = 0;
    rows.lastElementChild.scrollIntoView({ block: "nearest" });
    byId("earlier-fault").onclick = () => show(faults.at(at - 1) ?? fault);
    byId("later-fault").onclick = () => show(faults[(at + 1) % faults.length]);
    chart?.mark(fault);
    drawAsItStood(fault, game, table);
    setPrompt(`The table as it stood in ${game.dealName} ${fault.deal}.`);
    announce(`${title.textContent}. ${moveName(fault.best)} was better. ${fault.reason ?? ""}`);
  }

  byId("stepper").hidden = !faults.length;
  setChildren(
    byId("review-body"),
    faults.length > 0 && rows,
    el("p", { id: "verdict" }, verdict(review)),
    chart?.figure,
  );
  const [worst] = faults.toSorted(worstFirst);
  if (worst) show(worst);
  else announce(verdict(review));
}

/**
 * Show the review until the person closes it.
 * @param {import("./match-review.js").MatchReview} review
 * @param {Game} game @param {Table} table @param {AbortSignal} signal
 */
export async function showReview(review, game, table, signal) {
  let isOpen = true;
  const label = "Going over your moves…";
  const bar = el("progress", { "aria-label": label });
  review.watch((share) => (bar.value = share));
  setChildren(byId("review-body"), el("p", { class: "note" }, label, bar));
  byId("stepper").hidden = true;
  byId("review").hidden = false;
  byId("review").focus();
  review.whole().then(
    (whole) => isOpen && drawReview(whole, game, table),
    (error) => {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      const alert = el("p", { role: "alert" }, `No review this time: ${error.message}.`);
      if (isOpen) setChildren(byId("review-body"), alert);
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
  const id = { ArrowLeft: "earlier-fault", ArrowRight: "later-fault", Escape: "close-review" }[key];
  if (id && byId(id).checkVisibility()) byId(id).click();
};
