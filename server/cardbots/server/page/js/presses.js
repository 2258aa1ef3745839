// A button that appears under a finger or takes the focus must not catch the second of two presses.

import { byId } from "./dom.js";
import { sleep } from "./pace.js";

/** The longest that systems count as a double click. */
const DOUBLE_PRESS_MS = 500;
const PRESSING_KEYS = ["enter", " "];
export const PLAYING_KEYS = [...PRESSING_KEYS, "d", "e"];

let lastPress = -Infinity;
let lastPanelPress = -Infinity;
/** @type {{button: Element, box: DOMRect, time: number} | undefined} */
let lastClick;
/** Whether the press under way may close a panel, and so uncover the table. */
let isOnAPanel = false;

export const isPanelOpen = () => Boolean(document.querySelector("dialog[open], :popover-open"));

function notePress() {
  lastPress = performance.now();
  if (isOnAPanel) lastPanelPress = lastPress;
}

/** @param {Event} event */
function beginPress({ target }) {
  isOnAPanel = isPanelOpen() || target === byId("close-hint");
  notePress();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  // A browser that fills in a form sends events with no key.
  const key = event.key?.toLowerCase();
  if (!PLAYING_KEYS.includes(key)) return;
  if (event.repeat) {
    // A key that is held down must not press one button after another.
    if (event.target instanceof HTMLButtonElement) event.preventDefault();
  } else if (PRESSING_KEYS.includes(key)) beginPress(event);
  else lastPress = performance.now();
}

/** @param {Event} click */
function ignoreIfMeantForAPanel(click) {
  if (performance.now() - lastPanelPress < DOUBLE_PRESS_MS) click.stopPropagation();
}

/** A second tap in one place must not press whatever the first put there. @param {MouseEvent} click */
function ignoreIfTheButtonChanged(click) {
  const button = /** @type {Element} */ (click.target).closest("button");
  const isByPointer = click.detail > 0;
  if (!button || !isByPointer) return;
  const time = performance.now();
  if (lastClick && button !== lastClick.button && time - lastClick.time < DOUBLE_PRESS_MS) {
    const { left, right, top, bottom } = lastClick.box;
    if (left < click.x && click.x < right && top < click.y && click.y < bottom) {
      click.preventDefault();
      return click.stopPropagation();
    }
  }
  lastClick = { button, box: button.getBoundingClientRect(), time };
}

addEventListener("click", ignoreIfTheButtonChanged, true);
addEventListener("pointerdown", beginPress, true);
addEventListener("pointerup", notePress, true);
addEventListener("keydown", onKey, true);
byId("table").addEventListener("click", ignoreIfMeantForAPanel, true);

/** Wait until a press could only be meant for what is shown next. @param {AbortSignal} signal */
export async function pressesOver(signal) {
  for (let left; (left = lastPress + DOUBLE_PRESS_MS - performance.now()) > 0;) {
    await sleep(left, signal);
  }
  signal.throwIfAborted();
}
