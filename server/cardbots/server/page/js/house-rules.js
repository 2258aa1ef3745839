// The form's fields for a game's options.

import { byId, el, setChildren } from "./dom.js";

/** @import {Option, Rules} from "./types.js" */

/** @param {string} key */
export const fieldFor = (key) => /** @type {HTMLInputElement} */ (byId(`rule-${key}`));

/** @param {Option} option @param {any} value */
function control({ name, kind, choices, least, most, mostEntries }, value) {
  const id = `rule-${name}`;
  if (choices) {
    const options = choices.map((choice) =>
      el("option", { value: choice.value, selected: choice.value === value }, choice.label),
    );
    return el("select", { id }, ...options);
  }
  if (kind === "switch") return el("input", { id, type: "checkbox", checked: value });
  if (!mostEntries)
    return el("input", { id, type: "number", min: least, max: most, required: true, value });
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
    el("label", {}, el("span", {}, option.label), control(option, rules[option.name])),
  );
  setChildren(byId("house-rules"), ...fields);
}

/** @param {Option} option */
function read({ name, kind, choices, mostEntries }) {
  const field = fieldFor(name);
  if (mostEntries) return field.value.match(/\d+/g)?.map(Number);
  if (kind === "number") return field.valueAsNumber;
  return choices ? field.value : field.checked;
}

/** The options that differ from the preset. @param {Option[]} options @param {Rules} preset @returns {Rules} */
export function readHouseRules(options, preset) {
  const values = options.map((option) => [option.name, read(option)]);
  return Object.fromEntries(values.filter(([key, value]) => value !== preset[String(key)]));
}
