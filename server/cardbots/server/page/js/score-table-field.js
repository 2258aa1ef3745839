// The editor for a score table: a line of numbers for each result that has its own points.

import { el } from "./dom.js";

/** @import {RuleOption, ScoreRow} from "cardbots" */
/** @import {Field} from "./types.js" */

const MOST_TRICKS = 26;
const MOST_POINTS = 100_000;
const COLUMNS = [
  { name: "bid", heading: "Bid", limits: { min: 0, max: MOST_TRICKS, required: true } },
  { name: "tricks", heading: "Won", limits: { min: 0, max: MOST_TRICKS, required: true } },
  {
    name: "points",
    heading: "Points",
    limits: { min: -MOST_POINTS, max: MOST_POINTS, required: true },
  },
  {
    name: "cards",
    heading: "Round size",
    limits: { min: 1, max: MOST_TRICKS, placeholder: "any" },
  },
];

/** @param {Element} line */
const inputsOf = (line) => Array.from(line.querySelectorAll("input"));

/** @param {Element} line @returns {Partial<ScoreRow>} */
const readLine = (line) =>
  Object.fromEntries(
    inputsOf(line).flatMap(({ value, valueAsNumber }, column) =>
      value ? [[COLUMNS[column].name, valueAsNumber]] : [],
    ),
  );

/** The server would refuse these too, but it counts rows from 0. @param {Element[]} lines */
function markRepeats(lines) {
  const results = new Set();
  for (const line of lines) {
    const { bid, tricks, cards } = readLine(line);
    const result = [bid, tricks, cards].join();
    inputsOf(line)[0].setCustomValidity(results.has(result) ? "An earlier row scores this." : "");
    results.add(result);
  }
}

/** @param {RuleOption} option @param {ScoreRow[]} [scores] @returns {Field} */
export function scoreTableField({ name, label }, scores = []) {
  const body = el("tbody");
  const lines = () => Array.from(body.children);
  const changed = () => body.dispatchEvent(new Event("input", { bubbles: true }));
  body.oninput = () => markRepeats(lines());

  /** @param {Record<string, number | undefined>} score */
  function addLine(score) {
    const inputs = COLUMNS.map(({ name, heading, limits }) =>
      el("input", { type: "number", "aria-label": heading, value: score[name], ...limits }),
    );
    const remove = el("button", { type: "button", "aria-label": "Remove this row" }, "×");
    const line = el("tr", {}, ...[...inputs, remove].map((control) => el("td", {}, control)));
    remove.onclick = () => {
      line.remove();
      add.focus();
      changed();
    };
    body.append(line);
    return inputs;
  }

  const add = el("button", { type: "button" }, "Add a row");
  add.onclick = () => {
    addLine({})[0].focus();
    changed();
  };
  for (const score of scores) addLine({ ...score });
  const headings = COLUMNS.map(({ heading }) => el("th", { scope: "col" }, heading));
  const row = el(
    "div",
    { id: `rule-${name}`, class: "rule list", role: "group", "aria-label": label },
    el("span", {}, label),
    add,
    el(
      "table",
      {},
      el("caption", { class: "note" }, "Any other result scores as above."),
      el("thead", {}, el("tr", {}, ...headings, el("td"))),
      body,
    ),
  );
  return {
    row,
    read: () => (lines().length ? lines().map(readLine) : undefined),
    focus: (entry = 0) => (lines()[entry]?.querySelector("input") ?? add).focus(),
  };
}
