// The score sheet, the list of moves, and their spoken form.

import { byId, el, setChildren } from "./dom.js";
import { figure, nameOf } from "./words.js";

/** @import {Table} from "cardbots" */
/** @import {Game, Remark, SheetRow} from "./types.js" */

export const MOST_LINES = 200;

/** Say something to a screen reader. @param {string} text */
export function announce(text) {
  byId("announcer").append(el("p", {}, text));
  if (byId("announcer").children.length > MOST_LINES) byId("announcer").children[0].remove();
}

/** @param {Remark} remark */
export function log({ seat, text }) {
  byId("log").prepend(el("li", { "data-seat": seat }, text));
  byId("log").children[MOST_LINES]?.remove();
}

/** @param {SheetRow} row @param {number} players */
function sheetRow({ label, cells, isCurrent }, players) {
  const filled = cells?.map(({ score, note, isGood }) =>
    el("td", { class: isGood && "good" }, el("small", {}, note), " ", figure(score)),
  );
  return el(
    "tr",
    { "aria-current": isCurrent },
    el("th", { scope: "row" }, label),
    ...(filled ?? [el("td", { colspan: players }, isCurrent && el("small", {}, "in play"))]),
  );
}

/** @param {Game} game @param {Table} table */
export function drawSheet(game, table) {
  const { corner, key, rows } = game.sheet(table);
  const names = table.scores.map((_, seat) =>
    el("th", { scope: "col", "data-seat": seat }, nameOf(seat)),
  );
  const totals = table.scores.map((score) => el("td", {}, figure(score)));
  byId("sheet-key").textContent = key;
  setChildren(
    byId("sheet"),
    el(
      "table",
      { "data-players": table.players },
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, corner), ...names)),
      el("tbody", {}, ...rows.map((row) => sheetRow(row, table.players))),
      el("tfoot", {}, el("tr", {}, el("th", { scope: "row" }, "Total"), ...totals)),
    ),
  );
  scrollSheet();
}

function scrollSheet() {
  const sheet = byId("sheet");
  const current = /** @type {HTMLElement | null} */ (sheet.querySelector("[aria-current]"));
  sheet.scrollTop = current ? current.offsetTop - sheet.clientHeight / 2 : sheet.scrollHeight;
}

// The sheet changes size as the hint panel or its own popover opens.
new ResizeObserver(scrollSheet).observe(byId("sheet"));
