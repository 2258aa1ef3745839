// The form's fields for a game's options.

import { byId, el, setChildren } from "./dom.js";

/** @import {Option} from "./catalogue.js" */
/** @import {Rules} from "./types.js" */

/** @param {string} key */
export const fieldFor = (key) => /** @type {HTMLInputElement} */ (byId(`rule-${key}`));

/** @param {Option} option @param {any} value */
function control({ key, choices, range, isList }, value) {
  const id = `rule-${key}`;
  if (choices) {
    const options = Object.entries(choices).map(([name, label]) =>
      el("option", { value: name, selected: name === value }, label),
    );
    return el("select", { id }, ...options);
  }
  if (range)
    return el("input", { id, type: "number", min: range[0], max: range[1], required: true, value });
  if (!isList) return el("input", { id, type: "checkbox", checked: value });
  return el("input", {
    id,
    value: value?.join(" "),
    placeholder: "such as 3 5 8",
    pattern: String.raw`[\s,;]*(\d{1,2}([\s,;]+|$))*`,
    title: "The cards per player in each round, with spaces or commas between.",
  });
}

/** @param {Option[]} options @param {Rules} rules */
export function drawHouseRules(options, rules) {
  const fields = options.map((option) =>
    el("label", {}, el("span", {}, option.label), control(option, rules[option.key])),
  );
  setChildren(byId("house-rules"), ...fields);
}

/** @param {Option} option */
function read({ key, choices, range, isList }) {
  const field = fieldFor(key);
  if (isList) return field.value.match(/\d+/g)?.map(Number);
  if (range) return field.valueAsNumber;
  return choices ? field.value : field.checked;
}

/** The options that differ from the preset. @param {Option[]} options @param {Rules} preset @returns {Rules} */
export function readHouseRules(options, preset) {
  const values = options.map((option) => [option.key, read(option)]);
  return Object.fromEntries(values.filter(([key, value]) => value !== preset[String(key)]));
}
