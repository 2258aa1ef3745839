// Where a match was won and lost: how the person stood as it went on, with the faults marked.

import { el, range, svg } from "./dom.js";
import { YOU, capitalized, figure, percent } from "./words.js";

/** @import {ReviewGameResponse, ReviewedDecision, Table} from "cardbots" */

const WIDTH = 300;
const HEIGHT = 100;
const LEFT = 34;
const MARGIN = 8;
const BOTTOM = 18;
const MOST_LABELS = 8;

/** Each decision with its place, in deals from the start. @param {ReviewedDecision[]} decisions */
const placed = (decisions) =>
  decisions.map((decision) => {
    const sameDeal = decisions.filter(({ deal }) => deal === decision.deal);
    const share = (sameDeal.indexOf(decision) + 1) / (sameDeal.length + 1);
    return { at: decision.deal - 1 + share, decision };
  });

/**
 * Whist is drawn from the score sheet alone, as a forecast would be at odds with it.
 * @param {ReviewGameResponse} review @param {Table} table
 */
function pointsCourse({ decisions = [] }, { players, whist }) {
  const leads = [0];
  for (const { points } of whist.rounds) {
    const others = points.reduce((sum, each) => sum + each) - points[YOU];
    leads.push(leads.at(-1) + points[YOU] - others / (players - 1));
  }
  return {
    caption: "Your points above the others' average, after each round",
    line: leads.map((value, at) => ({ at, value })),
    marks: placed(decisions).map(({ at, decision }) => {
      const [from, to] = leads.slice(decision.deal - 1);
      return { at, decision, value: from + (to - from) * (at % 1) };
    }),
    low: Math.floor(Math.min(-1, ...leads)),
    high: Math.ceil(Math.max(1, ...leads)),
    even: 0,
    text: (/** @type {number} */ value) => figure(Math.round(value)),
  };
}

/** Whot's chances, each run of which ends on what really happened. @param {ReviewGameResponse} review @param {Table} table */
function chanceCourse({ decisions = [], outlookUnit }, { whot, outcome }) {
  const marks = placed(decisions)
    .filter(({ decision }) => decision.outlook !== undefined)
    .map((point) => ({ ...point, value: point.decision.outlook }));
  const played = whot.deals.slice(0, decisions.at(-1)?.deal);
  const ends = outlookUnit.endsWith("match")
    ? [{ at: played.length, value: Number(outcome.winners.includes(YOU)) }]
    : played.map(({ winners }, index) => ({ at: index + 1, value: Number(winners.includes(YOU)) }));
  const line = [...marks, ...ends].sort((a, b) => a.at - b.at);
  const caption = `${capitalized(outlookUnit)}, by deal`;
  return { caption, line, marks, low: 0, high: 1, even: 0.5, text: percent };
}

/**
 * Undefined if there is too little to draw.
 * @param {ReviewGameResponse} review @param {ReviewedDecision[]} faults @param {Table} table
 * @param {(fault: ReviewedDecision) => void} onPick
 */
export function courseChart(review, faults, table, onPick) {
  const course = table.whist ? pointsCourse(review, table) : chanceCourse(review, table);
  const { caption, line, marks, low, high, text } = course;
  if (line.length < 2) return undefined;
  const deals = line.at(-1).at;
  /** @param {number} at */
  const x = (at) => LEFT + (at / deals) * (WIDTH - LEFT - MARGIN);
  /** @param {number} value */
  const y = (value) => MARGIN + ((high - value) / (high - low)) * (HEIGHT - MARGIN - BOTTOM);

  const scale = [low, high].map((value) =>
    svg("text", { x: LEFT - 5, y: y(value) + 3, class: "end" }, text(value)),
  );
  const numbers = range(deals)
    .map((index) => index + 1)
    .filter((deal) => (deals - deal) % Math.ceil(deals / MOST_LABELS) === 0)
    .map((deal) => svg("text", { x: x(deal), y: HEIGHT - 3 }, String(deal)));
  const dots = new Map(
    marks
      .filter(({ decision }) => faults.includes(decision))
      .map(({ at, value, decision }) => {
        const dot = svg("circle", { cx: x(at), cy: y(value), r: 3.5, class: decision.grade });
        dot.onclick = () => onPick(decision);
        return [decision, dot];
      }),
  );
  const label = `From ${text(line[0].value)} to ${text(line.at(-1).value)}`;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    svg("line", { x1: LEFT, x2: WIDTH - MARGIN, y1: y(course.even), y2: y(course.even) }),
    svg("polyline", { points: line.map(({ at, value }) => `${x(at)},${y(value)}`).join(" ") }),
    ...scale,
    ...numbers,
    ...dots.values(),
  );
  return {
    figure: el(
      "figure",
      { class: "outlook" },
      el("figcaption", { class: "note" }, caption),
      picture,
    ),
    /** @param {ReviewedDecision} shown */
    mark: (shown) => dots.forEach((dot, fault) => dot.classList.toggle("shown", fault === shown)),
  };
}
