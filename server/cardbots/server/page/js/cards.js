// Playing cards, drawn as SVG on a face of 100 by 140.

import { courtHalf } from "./courts.js";
import { el, svg } from "./dom.js";
import { pip } from "./suits.js";
import { cardName, parseCard } from "./words.js";

const [LEFT, MIDDLE, RIGHT] = [35, 50, 65];
const pairs = (/** @type {number[]} */ ...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (/** @type {number[]} */ ...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<string, number[][]>} */
const PIP_PLACES = {
  2: singles(30, 110),
  3: singles(30, 70, 110),
  4: pairs(30, 110),
  5: [...pairs(30, 110), ...singles(70)],
  6: pairs(30, 70, 110),
  7: [...pairs(30, 70, 110), ...singles(50)],
  8: [...pairs(30, 70, 110), ...singles(50, 90)],
  9: [...pairs(28, 56, 84, 112), ...singles(70)],
  10: [...pairs(28, 56, 84, 112), ...singles(42, 98)],
};

/** A drawing, and its copy the other way up. @param {Node[]} parts */
const bothWays = (...parts) => [
  ...parts,
  svg("g", { transform: "rotate(180 50 70)" }, ...parts.map((part) => part.cloneNode(true))),
];

/** @param {string} text @param {number} x @param {number} y @param {string} kind */
const lettering = (text, x, y, kind) => svg("text", { x, y, class: kind }, text);

/** @param {string} suit @param {string} rank */
function frenchFace(suit, rank) {
  const index = lettering(rank, 13, 24, rank === "10" ? "index tight" : "index");
  const corners = bothWays(index, pip(suit, 13, 36, 14));
  if (rank === "A") return [...corners, pip(suit, 50, 70, 46)];
  if (rank in PIP_PLACES) {
    return [...corners, ...PIP_PLACES[rank].map(([x, y]) => pip(suit, x, y, 18, y > 70))];
  }
  return [
    ...corners,
    svg("rect", { class: "frame", x: 24, y: 12, width: 52, height: 116, rx: 3 }),
    ...bothWays(courtHalf(rank), pip(suit, 31.5, 21, 9)),
  ];
}

/** @param {string} shape @param {string} number */
function whotFace(shape, number) {
  const index = lettering(number, 16, 25, "index");
  if (shape === "whot") {
    return [
      ...bothWays(index, lettering("W", 16, 42, "initial")),
      svg("ellipse", { cx: 50, cy: 70, rx: 43, ry: 23, transform: "rotate(-18 50 70)" }),
      svg("g", { transform: "rotate(-18 50 70)" }, lettering("Whot", 49, 79, "wordmark")),
    ];
  }
  const face = [...bothWays(index, pip(shape, 16, 38, 14)), pip(shape, 50, 70, 48)];
  // As on a printed pack, a star shows what it counts.
  return shape === "star"
    ? [...face, lettering(String(2 * Number(number)), 50, 76, "double")]
    : face;
}

/** @param {string} card @param {import("./dom.js").Attributes} attributes */
export function cardFace(card, attributes = {}) {
  const { suit, rank } = parseCard(card);
  const isWhotPack = /^[a-z]/.test(card);
  return el(
    "span",
    {
      class: `card ${isWhotPack ? "whot-pack" : suit}`,
      role: "img",
      "aria-label": cardName(card),
      ...attributes,
    },
    svg(
      "svg",
      { viewBox: "0 0 100 140", "aria-hidden": true },
      ...(isWhotPack ? whotFace : frenchFace)(suit, rank),
    ),
  );
}

/** @param {import("./dom.js").Attributes} attributes */
export const cardBack = (attributes = {}) => el("span", { class: "card back", ...attributes });

/** A small angle, always the same for one card, so that a pile looks dealt by hand. @param {string} card */
export function tilt(card) {
  const hash = [...card].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 1009, 7);
  return ((hash * 7) % 21) / 10 - 1;
}
