// Whot's table talk. A card's effects are read from the position after it, not worked out here.

import { capitalized, cardName, counted, does, parseCard, shapes } from "./words.js";

/** @import {Move, Remark, Turn, WhotView} from "./types.js" */
/** @typedef {import("./types.js").Step<WhotView>} Step */
/** @typedef {Remark & {says?: string}} Event `says` is its short form, for a speech bubble. */

/** @param {Turn} turn @returns {Event} */
export function turnEvent({ seat, card, call, count = 0, reshuffled }) {
  if (card) {
    const played = `${does(seat, "play")} ${card === "whot" ? "a" : "the"} ${cardName(card)}`;
    if (!call) return { seat, text: `${played}.` };
    return {
      seat,
      text: `${played}, calling ${shapes(call)}.`,
      says: `${capitalized(shapes(call))}!`,
    };
  }
  if (!count) return { seat, text: `${does(seat, "pass")}.`, says: "Pass" };
  const source = reshuffled ? " from a reshuffled market" : "";
  return {
    seat,
    text: `${does(seat, "draw")} ${counted(count, "card")}${source}.`,
    says: `Drew ${count}`,
  };
}

/** What a player says as they play an action card. @param {Step} step */
function cry({ move: { card }, before, after }) {
  if (!card || card === "whot" || after.table.toMove === undefined) return undefined;
  if (after.view.pendingPick) return `Pick ${after.view.pendingPick}`;
  if (before.view.pendingPick) return "Blocked";
  if (after.view.goingAgain) return parseCard(card).rank === "1" ? "Hold on" : "General market";
  return undefined;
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
  const { before, after } = step;
  const [event] = (after.view.history ?? []).slice(-1).map(turnEvent);
  if (step.move.draw) return [event];
  const says = cry(step);
  const played = says ? { ...event, says, text: `${event.text} ${says}!` } : event;
  const madeToDraw = after.view.handSizes.flatMap((size, seat) =>
    size > before.view.handSizes[seat] - Number(seat === step.seat)
      ? [{ seat, text: `${does(seat, "draw")} 1 card.`, says: "Drew 1" }]
      : [],
  );
  const skips = skipped(step).map((seat) => ({
    seat,
    text: `${does(seat, "are")} skipped.`,
    says: "Skipped",
  }));
  return [played, ...madeToDraw, ...skips];
}

/** Each seat's speech bubble after a step. @param {Step} step */
export const speech = (step) =>
  new Map(
    narrate(step)
      .reverse()
      .map(({ seat, says }) => [seat, says]),
  );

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
  const wanted = calledSuit ? [`a ${calledSuit}`] : [`a ${suit}`, `${article} ${rank}`];
  if (legal.some((move) => move.card === "whot")) wanted.push("a Whot");
  return `${opening} Play ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(wanted)}.`;
}
