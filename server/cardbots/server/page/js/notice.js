// Says what the page is waiting for.

import { byId } from "./dom.js";

/** @param {string} text Empty takes the notice away. @param {number} [share] How much is done, up to 1. */
export function setNotice(text, share) {
  const bar = /** @type {HTMLProgressElement} */ (byId("notice-bar"));
  // A screen reader would say it again at each step of the bar.
  if (byId("notice-text").textContent !== text) byId("notice-text").textContent = text;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  byId("notice").hidden = !text;
}
