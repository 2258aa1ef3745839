// The person's turn: marks the legal moves, and waits for one. The server alone says what is legal.

import { byId, el, offerFocus, setChildren } from "./dom.js";
import { closeHint, showHint } from "./hint.js";
import { announce } from "./ledger.js";
import { PLAYING_KEYS, isPanelOpen, pressesOver } from "./presses.js";
import { suitIcon } from "./suits.js";
import { setPrompt } from "./table.js";
import { cardName, playName, shapes } from "./words.js";

/** @import {GetMoveResponse, Move} from "cardbots" */
/** @import {Choice} from "./types.js" */

/**
 * @typedef {object} Turn
 * @property {boolean} isLastRound
 * @property {string} prompt
 * @property {Move[]} legal
 * @property {Choice[]} choices
 * @property {(signal: AbortSignal) => Promise<GetMoveResponse>} advise
 */

const hintButton = /** @type {HTMLButtonElement} */ (byId("ask-hint"));

/** @param {string} selector @returns {HTMLButtonElement[]} */
const buttons = (selector) => Array.from(byId("dock").querySelectorAll(selector));
const playable = () => [...buttons("#hand .legal"), ...buttons("#choices .legal")];

/** For a move that is no card, the class of its button. @param {Move} move */
const kindOf = ({ draw, pass }) => (draw ? "draw" : pass ? "pass" : "bid");

/** A move as the turn's buttons name it. @param {Turn} turn @param {Move} move */
function nameIn({ choices }, move) {
  if (move.card) return playName(move);
  const choice = choices.find((choice) => choice.move.bid === move.bid);
  return choice?.name ?? choice?.label ?? "";
}

/** @param {HTMLButtonElement} button @param {boolean} isLegal @param {() => void} onClick */
function arm(button, isLegal, onClick) {
  button.disabled = false;
  button.classList.toggle("legal", isLegal);
  // A barred move can still be pressed, to learn why it is barred.
  button.ariaDisabled = String(!isLegal);
  button.onclick = onClick;
  return button;
}

/** @param {string} text */
function tell(text) {
  setPrompt(text, true);
  announce(text);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || isPanelOpen()) return;
  const ring = playable();
  const at = ring.findIndex((button) => button === document.activeElement);
  const next = () => ring[(at + 1) % ring.length]?.focus();
  const previous = () => ring.at(Math.max(at, 0) - 1)?.focus();
  /** @type {Record<string, () => void>} */
  const actions = {
    arrowright: next,
    arrowleft: previous,
    home: () => ring[0]?.focus(),
    end: () => ring.at(-1)?.focus(),
    h: () => hintButton.click(),
    d: () => buttons(".draw")[0]?.click(),
    e: () => buttons(".pass")[0]?.click(),
    escape: () => (byId("cancel-call") ?? byId("close-hint")).click(),
  };
  const key = event.key.toLowerCase();
  const action = actions[key];
  // A key that is held down must not play one turn after another.
  if (!action || (event.repeat && PLAYING_KEYS.includes(key))) return;
  event.preventDefault();
  action();
}

/** Put other buttons in place of the choices. @param {() => void} offer @param {AbortSignal} signal */
function swapChoices(offer, signal) {
  offerFocus(byId("table"));
  setChildren(byId("choices"));
  pressesOver(signal).then(offer, () => {}); // The turn may end first.
}

/** @type {HTMLElement | undefined} The move that last had the focus, in this turn. */
let lastFocused;

/** @param {FocusEvent} event */
function rememberFocus({ target }) {
  const button = /** @type {HTMLElement} */ (target);
  if (button.matches("#hand button, .bid, .draw, .pass")) lastFocused = button;
}

/** Enter plays what has the focus, so the focus goes back to where the person left it. */
const restoreFocus = () => offerFocus(lastFocused?.isConnected ? lastFocused : playable()[0]);

/** @param {Turn} turn @param {(move: Move) => void} play @param {AbortSignal} signal */
function offerMoves(turn, play, signal) {
  const choices = turn.choices.map(({ label, name, move, barred }) => {
    const attributes = {
      class: kindOf(move),
      "aria-label": name,
      "aria-keyshortcuts": (move.draw && "D") || (move.pass && "E"),
      "data-bid": move.bid,
      title: barred,
    };
    return arm(el("button", attributes, label), !barred, () =>
      barred ? tell(barred) : play(move),
    );
  });
  const offerChoices = () => {
    setChildren(byId("choices"), ...choices);
    tell(turn.prompt);
    restoreFocus();
  };
  const goBack = () => swapChoices(offerChoices, signal);

  const isBidding = turn.legal.some((move) => move.bid !== undefined);
  byId("hand").classList.toggle("bidding", isBidding);
  for (const button of buttons("#hand button")) {
    const card = button.dataset.card ?? "";
    const moves = turn.legal.filter((move) => move.card === card);
    const plain = moves.find((move) => !move.call);
    arm(button, moves.length > 0, () => {
      if (plain) return play(plain);
      if (moves.length) return swapChoices(() => offerCalls(moves, play, goBack), signal);
      if (byId("cancel-call")) setChildren(byId("choices"), ...choices);
      tell(`${isBidding ? "Bid first" : `Not the ${cardName(card)}`}. ${turn.prompt}`);
    });
  }
  const market = byId("market");
  if (market) market.onclick = () => buttons(".draw")[0]?.click();
  offerChoices();
}

/** @param {Move[]} moves @param {(move: Move) => void} play @param {() => void} goBack */
function offerCalls(moves, play, goBack) {
  const calls = moves.map((move) => {
    const shape = move.call ?? "";
    const name = `Call ${shapes(shape)}`;
    const button = el(
      "button",
      { class: "call", "aria-label": name, title: name },
      suitIcon(shape),
    );
    return arm(button, true, () => play(move));
  });
  const cancel = el("button", { id: "cancel-call" }, "Back");
  cancel.onclick = goBack;
  setChildren(byId("choices"), ...calls, cancel);
  tell("Which shape do you call?");
  calls[0].focus();
}

/** @param {Move} move */
function markAdvised(move) {
  const { card, bid } = move;
  const choice = bid === undefined ? `.${kindOf(move)}` : `[data-bid="${bid}"]`;
  const [button] = buttons(card ? `[data-card="${card}"]` : choice);
  button?.classList.add("advised");
}

function endTurn() {
  offerFocus(byId("table"));
  closeHint();
  hintButton.disabled = true;
  setChildren(byId("choices"));
  setPrompt("");
  for (const button of buttons("#hand button")) button.disabled = true;
}

/** @param {Turn} turn @param {AbortSignal} signal @returns {Promise<Move>} */
export function takeTurn(turn, signal) {
  const over = new AbortController();
  const whileOpen = { signal: over.signal };
  return new Promise((play, fail) => {
    signal.addEventListener("abort", () => fail(signal.reason), whileOpen);
    addEventListener("keydown", onKey, whileOpen);
    lastFocused = undefined;
    byId("dock").addEventListener("focusin", rememberFocus, whileOpen);
    const takeFocus = () => isPanelOpen() || restoreFocus();
    byId("rules").addEventListener("close", takeFocus, whileOpen);
    byId("ledger").addEventListener("toggle", takeFocus, whileOpen);
    /** @type {GetMoveResponse | undefined} Kept, so that asking twice gives one answer. */
    let advice;
    const advise = async () => (advice ??= await turn.advise(over.signal));
    const hint = async () => {
      await showHint(advise, (move) => nameIn(turn, move), turn.isLastRound, play, over.signal);
      if (advice && !over.signal.aborted) markAdvised(advice.move);
    };
    hintButton.addEventListener("click", hint, whileOpen);
    hintButton.disabled = false;
    offerMoves(turn, play, over.signal);
  }).finally(() => {
    over.abort();
    endTurn();
  });
}
