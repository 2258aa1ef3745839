// Whot's table talk. A card's effects are read from the position after it, not worked out here.

import { cardName, capitalized, counted, does, parseCard, shapes } from "./words.js";

/** @import {Move, Remark, WhotView} from "./types.js" */
/** @typedef {import("./types.js").Step<WhotView>} Step */
/** @typedef {Remark & {says?: string}} Event `says` is its short form, for a speech bubble. */

/** @param {Step} step @returns {Event} */
function drawEvent({ seat, after }) {
  const { count = 0, reshuffled = false } = after.view.history?.at(-1) ?? {};
  if (!count) return { seat, text: `${does(seat, "pass")}.`, says: "Pass" };
  const source = reshuffled ? " from a reshuffled market" : "";
  return { seat, text: `${does(seat, "draw")} ${counted(count, "card")}${source}.`, says: `Drew ${count}` };
}

/** @param {Step} step @returns {Event} */
function playEvent({ seat, move: { card = "" }, before, after }) {
  const { calledSuit, pendingPick, goingAgain } = after.view;
  const played = `${does(seat, "play")} ${card === "whot" ? "a" : "the"} ${cardName(card)}`;
  const event = (/** @type {string} */ says) => ({ seat, says, text: `${played}: ${says.toLowerCase()}.` });
  if (calledSuit) {
    const called = shapes(calledSuit);
    return { seat, text: `${played}, calling ${called}.`, says: `${capitalized(called)}!` };
  }
  if (pendingPick) return event(`Pick ${pendingPick}`);
  if (before.view.pendingPick) return event("Blocked");
  if (goingAgain) return event(parseCard(card).rank === "1" ? "Hold on" : "General market");
  return { seat, text: `${played}.` };
}

/** The seats that the turn passed over. @param {Step} step */
function skipped({ seat, after: { table, view } }) {
  if (table.toMove === undefined || view.goingAgain) return [];
  const seats = [];
  const next = (/** @type {number} */ at) => (at + 1) % table.players;
  for (let at = next(seat); at !== table.toMove; at = next(at)) {
    if (view.handSizes[at]) seats.push(at);
  }
  return seats;
}

/** @param {Step} step @returns {Event[]} */
export function narrate(step) {
  if (step.move.draw) return [drawEvent(step)];
  const { before, after } = step;
  const madeToDraw = after.view.handSizes.flatMap((size, seat) =>
    size > before.view.handSizes[seat] - Number(seat === step.seat)
      ? [{ seat, text: `${does(seat, "draw")} 1 card.`, says: "Drew 1" }]
      : [],
  );
  const skips = skipped(step).map((seat) => ({ seat, text: `${does(seat, "are")} skipped.`, says: "Skipped" }));
  return [playEvent(step), ...madeToDraw, ...skips];
}

/** Each seat's speech bubble after a step. @param {Step} step */
export const speech = (step) => new Map(narrate(step).reverse().map(({ seat, says }) => [seat, says]));

/** @param {import("./types.js").Position<WhotView>} position @param {Move[]} legal */
export function prompt({ table, view }, legal) {
  const { topCard, calledSuit, pendingPick, goingAgain } = view;
  const canPlay = legal.some((move) => move.card);
  if (!topCard) return "You open. Play any card.";
  if (pendingPick) {
    return `You owe ${counted(pendingPick, "card")}. ${canPlay ? "Defend, or pick them up." : "You have no defence."}`;
  }
  const opening = goingAgain ? "Go again." : "Your turn.";
  if (goingAgain && table.whot.rules.playAgain === "any") return `${opening} Play any card.`;
  const { suit, rank } = parseCard(topCard);
  const article = ["8", "11"].includes(rank) ? "an" : "a";
  if (!canPlay) return `${opening} You have no ${calledSuit ?? `${suit} and no ${rank}`}.`;
  const wanted = calledSuit ? `a ${calledSuit}` : `a ${suit}, ${article} ${rank}`;
  return `${opening} Play ${wanted} or a Whot.`;
}
