// An editor for each kind of option that the server describes.

import { el, setChildren } from "./dom.js";
import { scoreTableField } from "./score-table-field.js";
import { isSuit, suitIcon } from "./suits.js";

/** @import {RuleOption} from "cardbots" */
/** @import {Field} from "./types.js" */

/** @param {RuleOption} option @param {HTMLElement} control @param {() => any} read @returns {Field} */
function labelled({ name, label }, control, read) {
  control.id = `rule-${name}`;
  const row = el("label", { class: "rule" }, el("span", {}, label), control);
  return { row, read, focus: () => control.focus() };
}

/** @param {RuleOption} option @param {boolean} [checked] */
function switchField(option, checked) {
  const box = el("input", { type: "checkbox", checked });
  return labelled(option, box, () => box.checked);
}

/** @param {RuleOption} option @param {number} [value] */
function numberField(option, value) {
  const { least, most } = option;
  const input = el("input", { type: "number", min: least, max: most, required: true, value });
  return labelled(option, input, () => input.valueAsNumber);
}

/** @param {RuleOption} option @param {string} [chosen] */
function choiceField(option, chosen = "") {
  const entries = (option.choices ?? []).map(({ value = "", label }) =>
    el("option", { value, selected: value === chosen }, label),
  );
  const select = el("select", {}, ...entries);
  return labelled(option, select, () => select.value || undefined);
}

/** @param {RuleOption} option @param {number[]} [numbers] */
function numberListField(option, numbers = []) {
  const input = el("input", {
    value: numbers.join(" "),
    placeholder: "such as 1 5 8",
    pattern: String.raw`[\s,;]*(\d{1,2}([\s,;]+|$))*`,
    title: "Numbers of cards, with spaces or commas between.",
  });
  return labelled(option, input, () => input.value.match(/\d+/g)?.map(Number));
}

/** A sequence that is built by pressing its choices in turn. @param {RuleOption} option @param {string[]} [values] @returns {Field} */
function choiceListField({ name, label, choices = [] }, values = []) {
  const chosen = [...values];
  const list = el("ol", { class: "sequence", "aria-live": "polite" });

  /** @param {string} value @param {(label: string) => string} describe @param {() => void} change */
  function button(value, describe, change) {
    const text = choices.find((choice) => choice.value === value)?.label ?? value;
    const title = describe(text);
    const face = isSuit(value) ? suitIcon(value) : text;
    const node = el("button", { type: "button", "aria-label": title, title }, face);
    node.onclick = () => {
      change();
      draw();
      row.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return node;
  }

  /** @param {number} index */
  function remove(index) {
    chosen.splice(index, 1);
    adders[0].focus();
  }

  function draw() {
    const entries = chosen.map((value, index) =>
      button(
        value,
        (text) => `Remove ${index + 1}: ${text}`,
        () => remove(index),
      ),
    );
    setChildren(list, ...entries.map((entry) => el("li", {}, entry)));
  }

  const adders = choices.map(({ value = "" }) =>
    button(
      value,
      (text) => `Add ${text}`,
      () => chosen.push(value),
    ),
  );
  const row = el(
    "div",
    { id: `rule-${name}`, class: "rule list", role: "group", "aria-label": label },
    el("span", {}, label),
    el("div", { class: "adders" }, el("span", { class: "note" }, "Add"), ...adders),
    list,
  );
  draw();
  return {
    row,
    read: () => (chosen.length ? [...chosen] : undefined),
    focus: () => adders[0].focus(),
  };
}

/** @typedef {Record<string, (option: RuleOption, value: any) => Field>} Editors By kind. */
/** @type {Editors} */
const SINGLES = { switch: switchField, number: numberField, choice: choiceField };
/** @type {Editors} */
const LISTS = { number: numberListField, choice: choiceListField, "score-row": scoreTableField };

/** Undefined for a kind that this page does not know. @param {RuleOption} option @param {any} value @returns {Field | undefined} */
export const fieldFor = (option, value) =>
  (option.mostEntries ? LISTS : SINGLES)[option.kind]?.(option, value);
