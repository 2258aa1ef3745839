// A row of radio buttons.

import { byId, el, setChildren } from "./dom.js";

/** @param {string} id @param {string} name @param {string[][]} choices Values and labels. @param {string} [chosen] */
export function drawRadios(id, name, choices, chosen) {
  const radios = choices.map(([value, label]) =>
    el(
      "label",
      {},
      el("input", { type: "radio", name, value, checked: value === chosen }),
      el("span", {}, label),
    ),
  );
  setChildren(byId(id), ...radios);
}
