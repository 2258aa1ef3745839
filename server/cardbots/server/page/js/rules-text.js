// The rules of the match in hand, in a few lines.

import { byId, el, setChildren } from "./dom.js";
import { whistTopics } from "./whist-rules-text.js";
import { whotTopics } from "./whot-rules-text.js";

export const openRules = () => /** @type {HTMLDialogElement} */ (byId("rules")).showModal();

/** @param {import("cardbots").Table} table */
export function writeRules({ whist, whot }) {
  const topics = whist ? whistTopics(whist.rules, whist.schedule) : whotTopics(whot.rules);
  const entries = topics.flatMap(([term, text]) =>
    text ? [el("dt", {}, term), el("dd", {}, text)] : [],
  );
  setChildren(byId("rules-text"), ...entries);
}
