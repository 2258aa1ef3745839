// The form's options for one game, in folded groups. It offers only those that have an effect.

import { byId, el, setChildren } from "./dom.js";
import { fieldFor } from "./fields.js";

/** @import {Entry} from "./catalogue.js" */
/** @import {OptionCondition, RuleOption} from "cardbots" */
/** @import {Field, Rules} from "./types.js" */

/** @param {OptionCondition} condition @param {any} value */
const holds = ({ choices, isSet }, value) =>
  choices ? choices.includes(value) : Boolean(value) === Boolean(isSet);

/** @param {any} a @param {any} b */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {number} count */
const changesNote = (count) => (count ? `${count} changed` : "");

/** Whether a match's rules differ from their preset. @param {Rules} rules @param {Rules} preset */
export const hasHouseRules = (rules, preset) =>
  Object.keys({ ...rules, ...preset }).some(
    (name) => !["preset", "players"].includes(name) && !isSame(rules[name], preset[name]),
  );

/** Open every fold around a field. @param {Element} node */
export function unfold(node) {
  const fold = node.parentElement?.closest("details");
  if (!fold) return;
  fold.open = true;
  unfold(fold);
}

export class HouseRules {
  /** @type {Map<string, RuleOption & Field>} In the server's order. */
  #fields = new Map();
  #groups;
  #preset;
  #entry;
  /** @type {Rules} */
  #imposed = {};

  /** @param {RuleOption[]} options @param {Rules} preset @param {Entry} entry @param {Rules} changes */
  constructor(options, preset, entry, changes) {
    this.#entry = entry;
    this.#preset = preset;
    for (const option of options) {
      const field = fieldFor(option, { ...preset, ...changes }[option.name]);
      if (field) this.#fields.set(option.name, { ...option, ...field });
    }
    const all = [...this.#fields.values()];
    this.#groups = [...new Set(all.map(({ group }) => group))].map((title) => {
      const fields = all.filter(({ group }) => group === title);
      const count = el("span", { class: "note" });
      const summary = el("summary", {}, `${title} `, count);
      return { fields, count, fold: el("details", {}, summary, ...fields.map(({ row }) => row)) };
    });
    setChildren(byId("house-rules"), ...this.#groups.map(({ fold }) => fold));
  }

  /** The options that have an effect and differ from the preset. @returns {Rules} */
  read() {
    const values = [...this.#fields.keys()]
      .filter((name) => this.#isOffered(name))
      .map((name) => [name, this.#valueOf(name)]);
    return Object.fromEntries(values.filter(([name, value]) => !isSame(value, this.#preset[name])));
  }

  /**
   * Note an edit in `changes`. The others stay, even those that this preset hides or agrees with.
   * @param {Node} control @param {Rules} changes
   */
  noteEdit(control, changes) {
    const field = [...this.#fields.values()].find(({ row }) => row.contains(control));
    if (!field) return;
    if (isSame(field.read(), this.#preset[field.name])) delete changes[field.name];
    else changes[field.name] = field.read();
  }

  /** Follow a change to the form. @param {Rules} imposed What the rest of the form has decided. */
  refresh(imposed) {
    this.#imposed = imposed;
    const changes = this.read();
    for (const [name, labelOf] of Object.entries(this.#entry.choiceLabels ?? {})) {
      for (const choice of this.#fields.get(name).row.querySelectorAll("option")) {
        choice.text = labelOf(choice.value, { ...this.#preset, ...changes, ...imposed });
      }
    }
    for (const { fields, count, fold } of this.#groups) {
      for (const [place, { name, needs = [], row }] of fields.entries()) {
        const isOffered = this.#isOffered(name);
        // Hiding a row above the field that is being typed in would make that field jump.
        const hangsOnALaterRow = fields
          .slice(place)
          .some((later) =>
            needs.some(({ option }) => option === later.name && this.#isOffered(option)),
          );
        row.hidden = !isOffered && !hangsOnALaterRow;
        for (const control of row.querySelectorAll("input, select, button")) {
          control.toggleAttribute("disabled", !isOffered);
        }
      }
      fold.hidden = fields.every(({ row }) => row.hidden);
      count.textContent = changesNote(fields.filter(({ name }) => name in changes).length);
    }
    byId("house-count").textContent = changesNote(Object.keys(changes).length);
  }

  /** @param {string} name */
  labelOf(name) {
    return this.#fields.get(name)?.label;
  }

  /** @param {string} name @param {number} [entry] Its place in a list. */
  pointAt(name, entry) {
    const field = this.#fields.get(name);
    if (!field) return;
    unfold(field.row);
    field.focus(entry);
  }

  /** @param {string} name @returns {boolean} */
  #isOffered(name) {
    const field = this.#fields.get(name);
    if (!field || name in this.#imposed) return false;
    if (this.#entry.idle[name]?.((other) => this.#valueOf(other))) return false;
    return field.needs?.some((need) => holds(need, this.#valueOf(need.option))) ?? true;
  }

  /** What the match would be played with. @param {string} name */
  #valueOf(name) {
    if (this.#isOffered(name)) return this.#fields.get(name)?.read();
    return this.#imposed[name] ?? this.#preset[name];
  }
}
