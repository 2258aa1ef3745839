// Cards glide to their places. `data-key` names a thing across redraws, and `data-from` names
// the thing that it comes from when it is new.

import { duration } from "./pace.js";

const EASING = "cubic-bezier(0.2, 0.7, 0.2, 1)";
const STAGGER_MS = 30;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

const glideTime = () => (prefersStillness.matches ? 0 : duration("glide"));

/** @param {HTMLElement} root @param {string} selector @returns {HTMLElement[]} */
const all = (root, selector) => Array.from(root.querySelectorAll(selector));

/** @param {HTMLElement} node */
function place(node) {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width: node.offsetWidth };
}

/** Run `redraw`, and move each card from where it was. @param {HTMLElement} root @param {() => void} redraw */
export function glide(root, redraw) {
  if (!glideTime()) return redraw();
  const before = new Map(all(root, "[data-key]").map((node) => [node.dataset.key, place(node)]));
  redraw();
  const cards = all(root, "[data-from]").map((node) => ({ node, to: place(node) }));
  /** @type {Map<Element | null, number>} */
  const arrivals = new Map();
  for (const { node, to } of cards) {
    const stayed = before.get(node.dataset.key);
    const from = stayed ?? before.get(node.dataset.from);
    if (!from?.width || Math.hypot(from.x - to.x, from.y - to.y) < 1) continue;
    const translate = `${from.x - to.x}px ${from.y - to.y}px`;
    const start = stayed ? { scale: from.width / to.width } : { scale: 0.6, opacity: 0 };
    const group = node.closest("[role=group]");
    const queued = stayed ? 0 : (arrivals.get(group) ?? 0);
    if (!stayed) arrivals.set(group, queued + 1);
    node.animate([{ translate, ...start, offset: 0 }], {
      duration: glideTime(),
      delay: queued * STAGGER_MS,
      easing: EASING,
      fill: "backwards",
    });
  }
}

/** Slide the cards in `pile` to `target`. @param {HTMLElement} pile @param {HTMLElement} target */
export async function sweep(pile, target) {
  if (!glideTime()) return;
  const to = place(target);
  const slides = all(pile, ".card").map((card) => {
    const { x, y } = place(card);
    const end = { translate: `${to.x - x}px ${to.y - y}px`, scale: 0.4, opacity: 0 };
    return card.animate(end, { duration: glideTime(), easing: "ease-in", fill: "forwards" })
      .finished;
  });
  await Promise.allSettled(slides);
}
