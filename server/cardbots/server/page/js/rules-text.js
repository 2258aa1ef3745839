// The rules of the match in hand, in a few lines.

import { byId, el, setChildren } from "./dom.js";
import { whistTopics } from "./whist-rules-text.js";
import { whotTopics } from "./whot-rules-text.js";

export const openRules = () => /** @type {HTMLDialogElement} */ (byId("rules")).showModal();

/** @param {import("./types.js").Table} table */
export function writeRules(table) {
  const topics = table.whist ? whistTopics(table.whist.rules) : whotTopics(table.whot.rules);
  const entries = topics.flatMap(([term, text]) =>
    text ? [el("dt", {}, term), el("dd", {}, text)] : [],
  );
  setChildren(byId("rules-text"), ...entries);
}
