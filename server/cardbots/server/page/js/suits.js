// The four suits and Whot's five shapes, each drawn within a square from -10 to 10.

import { svg } from "./dom.js";

/** @type {Record<string, string>} */
const OUTLINES = {
  spades:
    "M0-10C2.5-5.5 9-2.5 9 2.5C9 7.5 3 8 .9 4.3C1 7 1.8 8.8 3.4 10H-3.4" +
    "C-1.8 8.8-1 7-.9 4.3C-3 8-9 7.5-9 2.5C-9-2.5-2.5-5.5 0-10Z",
  hearts:
    "M0 10C-2.5 5-9.5 .5-9.5-4.5C-9.5-10.5-1.5-11.5 0-5" +
    "C1.5-11.5 9.5-10.5 9.5-4.5C9.5 .5 2.5 5 0 10Z",
  diamonds: "M0-10.5Q3.4-4.6 8.2 0Q3.4 4.6 0 10.5Q-3.4 4.6-8.2 0Q-3.4-4.6 0-10.5Z",
  clubs:
    "M-2.7-1.7A4.6 4.6 0 1 1 2.7-1.7A4.6 4.6 0 1 1 .9 4C1 7 1.8 8.8 3.4 10H-3.4" +
    "C-1.8 8.8-1 7-.9 4A4.6 4.6 0 1 1-2.7-1.7Z",
  circle: "M0-9.5A9.5 9.5 0 0 1 0 9.5A9.5 9.5 0 0 1 0-9.5Z",
  triangle: "M0-9.5L10 8.5H-10Z",
  cross: "M-3.6-9.5H3.6V-3.6H9.5V3.6H3.6V9.5H-3.6V3.6H-9.5V-3.6H-3.6Z",
  square: "M-8.5-8.5H8.5V8.5H-8.5Z",
  star: "M0-10.5L2.9-3.5 10.5-2.9 4.7 2 6.5 9.4 0 5.4-6.5 9.4-4.7 2-10.5-2.9-2.9-3.5Z",
};

/** @param {string} name */
export const isSuit = (name) => Object.hasOwn(OUTLINES, name);

/**
 * A suit, for use inside a drawing.
 * @param {string} suit @param {number} x @param {number} y @param {number} size
 */
export function pip(suit, x, y, size, isUpsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${size / 20}) rotate(${isUpsideDown ? 180 : 0})`;
  return svg("path", { d: OUTLINES[suit], transform });
}

/** A suit, for use beside text. @param {string} suit */
export const suitIcon = (suit) =>
  svg(
    "svg",
    { class: `suit ${suit}`, viewBox: "-11 -11 22 22", "aria-hidden": true },
    pip(suit, 0, 0, 20),
  );
