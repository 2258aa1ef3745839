// Where a match was won and lost: how the person stood after each choice, with the faults marked.

import { el, svg } from "./dom.js";
import { valueText } from "./hint.js";
import { capitalized } from "./words.js";

/** @import {Judgement, Review} from "./types.js" */

const WIDTH = 300;
const HEIGHT = 100;
const LEFT = 34;
const MARGIN = 8;
const BOTTOM = 18;
const MOST_LABELS = 8;

/**
 * Undefined if there is too little to draw.
 * @param {Review} review @param {Judgement[]} faults @param {string} dealName
 * @param {(fault: Judgement) => void} onPick
 */
export function outlookChart({ decisions = [], outlookUnit }, faults, dealName, onPick) {
  const known = decisions.filter(({ outlook }) => outlook !== undefined);
  if (known.length < 2) return undefined;
  const values = known.map(({ outlook = 0 }) => outlook);
  const isPoints = outlookUnit === "points";
  const low = isPoints ? Math.floor(Math.min(-1, ...values)) : 0;
  const high = isPoints ? Math.ceil(Math.max(1, ...values)) : 1;
  /** @param {number} index */
  const x = (index) => LEFT + (index / (known.length - 1)) * (WIDTH - LEFT - MARGIN);
  /** @param {number} value */
  const y = (value) => MARGIN + ((high - value) / (high - low)) * (HEIGHT - MARGIN - BOTTOM);

  const even = y(isPoints ? 0 : 0.5);
  const scale = [low, high].map((value) =>
    svg("text", { x: LEFT - 5, y: y(value) + 3, class: "end" }, valueText(value, outlookUnit)),
  );
  const starts = known.flatMap(({ deal }, at) => (deal === known[at - 1]?.deal ? [] : [at]));
  const deals = starts
    .filter((_, number) => number % Math.ceil(starts.length / MOST_LABELS) === 0)
    .map((at) => svg("text", { x: x(at), y: HEIGHT - 3 }, String(known[at].deal)));
  const dots = new Map(
    faults
      .filter((fault) => known.includes(fault))
      .map((fault) => {
        const at = known.indexOf(fault);
        const dot = svg("circle", { cx: x(at), cy: y(values[at]), r: 3.5, class: fault.grade });
        dot.onclick = () => onPick(fault);
        return [fault, dot];
      }),
  );
  const measure = isPoints ? "points ahead of the others" : outlookUnit;
  const [first, last] = [values[0], values[values.length - 1]];
  const course = `From ${valueText(first, outlookUnit)} to ${valueText(last, outlookUnit)}`;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": course },
    svg("line", { x1: LEFT, x2: WIDTH - MARGIN, y1: even, y2: even }),
    svg("polyline", { points: values.map((value, at) => `${x(at)},${y(value)}`).join(" ") }),
    ...scale,
    ...deals,
    ...dots.values(),
  );
  const caption = el("figcaption", { class: "note" }, `${capitalized(measure)}, by ${dealName}`);
  return {
    figure: el("figure", { class: "outlook" }, caption, picture),
    /** @param {Judgement} shown */
    mark: (shown) => dots.forEach((dot, fault) => dot.classList.toggle("shown", fault === shown)),
  };
}
