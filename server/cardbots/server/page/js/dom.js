// Building elements. Strings always become text nodes: nothing on this page parses markup.

/**
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 * A name that starts with "--" sets a CSS variable. False and undefined set nothing.
 * @typedef {Node | string | false | undefined} Child
 */

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} node @param {Attributes} attributes @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else node.setAttribute(name, String(value));
  }
  setChildren(node, ...children);
  return node;
}

/** @param {Element} node @param {Child[]} children */
export function setChildren(node, ...children) {
  const shown = children.filter((child) => child !== false && child !== undefined);
  node.replaceChildren(.../** @type {(Node | string)[]} */ (shown));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** 0, 1, ... count - 1. @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/**
 * Wait for an event, or fail once `signal` aborts.
 * @param {EventTarget} target @param {string} type @param {AbortSignal} [signal]
 * @returns {Promise<Event>}
 */
export function nextEvent(target, type, signal) {
  const done = new AbortController();
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
    target.addEventListener(type, resolve, { signal: done.signal });
  }).finally(() => done.abort());
}

/** Open a dialog, and say whether its "yes" button closed it. @param {string} id */
export async function ask(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.returnValue = "";
  dialog.showModal();
  await nextEvent(dialog, "close");
  return dialog.returnValue === "yes";
}

/** Move the focus, unless the person is busy somewhere off the table. @param {HTMLElement} [node] */
export function offerFocus(node) {
  const holder = document.activeElement;
  const isBusy = holder?.closest("dialog[open], select, :popover-open, #sheet, #log, #trouble");
  if (!(isBusy && holder?.checkVisibility())) node?.focus({ preventScroll: true });
}
