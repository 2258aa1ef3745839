// The panel that closes a round, a deal or the match.

import { byId, el, nextEvent, offerFocus, range, setChildren } from "./dom.js";
import { announce } from "./ledger.js";
import { avatar } from "./table.js";
import { YOU, does, figure, nameOf } from "./words.js";

/** @import {Table} from "cardbots" */
/** @import {Summary} from "./types.js" */

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"];

/** @param {Summary} summary @param {Table} table */
function standings({ columns, rows }, { players, scores, outcome }) {
  const seats = range(players);
  if (outcome) seats.sort((a, b) => outcome.places[a] - outcome.places[b]);
  const headings = ["Player", ...columns, "Total"].map((text) => el("th", { scope: "col" }, text));
  const lines = seats.map((seat) =>
    el(
      "tr",
      { class: seat === YOU && "own" },
      el(
        "th",
        { scope: "row" },
        outcome && el("span", { class: "place" }, `${PLACES[outcome.places[seat] - 1]} `),
        avatar(seat),
        nameOf(seat),
      ),
      ...[...rows[seat], figure(scores[seat])].map((cell) => el("td", {}, cell)),
    ),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...lines));
}

/**
 * Show a result until the person goes on, and say whether it is to the review.
 * @param {Summary} summary @param {Table} table
 * @param {Promise<string> | undefined} levelNews @param {AbortSignal} signal
 */
export async function showResult(summary, table, levelNews, signal) {
  const { outcome } = table;
  const verb = outcome?.winners.length === 1 ? "win" : "share";
  const title = outcome ? `${does(outcome.winners, verb)} the match` : summary.title;
  const hasLost = outcome && !outcome.winners.includes(YOU);
  const placing = hasLost
    ? `You finish ${PLACES[outcome.places[YOU] - 1]} of ${table.players}.`
    : "";
  const note = [placing, summary.note].join(" ").trim();
  const next = el("button", { class: "primary" }, outcome ? "Play again" : summary.next);
  const review = el("button", {}, "Review your play");
  const news =
    levelNews && el("p", { id: "level-news", role: "status" }, "Working out your level…");
  levelNews?.then((text) => (news.textContent = text));
  const panel = byId("result");
  panel.classList.toggle("final", Boolean(outcome));
  setChildren(
    panel,
    el("h2", { id: "result-title" }, title),
    el("p", { class: "note" }, note),
    el("div", { class: "standings" }, standings(summary, table)),
    news,
    el("div", { class: "actions" }, next, outcome && review),
  );
  panel.hidden = false;
  announce(`${title}. ${note}`);
  offerFocus(next);
  try {
    const clicks = [next, review].map((button) => nextEvent(button, "click", signal));
    const { target } = await Promise.race(clicks);
    byId("table").focus({ preventScroll: true });
    return target === review;
  } finally {
    panel.hidden = true;
  }
}
