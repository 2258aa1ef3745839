// Whot's table talk. A card's effects are read from the position after it, not worked out here.

import { cardsOwed, isGeneralMarket, isShortForSome } from "./whot-debt.js";
import { capitalized, cardName, counted, does, shapes } from "./words.js";

/** @import {Turn, WhotView} from "cardbots" */
/** @import {Remark} from "./types.js" */
/** @typedef {import("./types.js").Step<WhotView>} Step */
/** @typedef {Remark & {says?: string}} Event `says` is its short form, for a speech bubble. */

/** @param {Turn} turn @param {Turn} [previous] @returns {Event} */
function turnEvent({ seat, card, call, pass, count = 0, reshuffled }, previous) {
  if (card) {
    const played = `${does(seat, "play")} ${card === "whot" ? "a" : "the"} ${cardName(card)}`;
    if (!call) return { seat, text: `${played}.` };
    return {
      seat,
      text: `${played}, calling ${shapes(call)}.`,
      says: `${capitalized(shapes(call))}!`,
    };
  }
  if (pass && previous?.draw) {
    return { seat, text: `${does(seat, "keep")} the card drawn.`, says: "Kept it" };
  }
  if (pass) return { seat, text: `${does(seat, "end")} the turn.`, says: "Done" };
  if (!count) return { seat, text: `${does(seat, "pass")}, with nothing to draw.`, says: "Pass" };
  const source = reshuffled ? " from a reshuffled market" : "";
  return {
    seat,
    text: `${does(seat, "draw")} ${counted(count, "card")}${source}.`,
    says: `Drew ${count}`,
  };
}

/** The deal's decisions so far. @param {WhotView} view */
export const turnEvents = ({ history = [] }) =>
  history.map((turn, index) => turnEvent(turn, history[index - 1]));

/** Whether the step brought the top card into effect. Doubles wait for the turn's end. @param {Step} step */
const takesEffect = ({ move, before, after }) =>
  Boolean(move.card || before.view.doubling) && !after.view.doubling;

/** What a player says as an action card is played, or takes effect. @param {Step} step */
function actionCall(step) {
  const { move, before, after } = step;
  const { topCard = "", pendingPick, goingAgain } = after.view;
  if (topCard === "whot" || after.table.toMove === undefined) return undefined;
  const wasOwed = before.view.pendingPick && !before.view.doubling;
  if (move.card && wasOwed && !pendingPick) return "Blocked";
  if (!takesEffect(step)) return undefined;
  const { generalMarketDefence } = after.table.whot.rules;
  if (isGeneralMarket(after)) {
    if (pendingPick > 1 && !isShortForSome(after)) return `All pick ${pendingPick}`;
    return pendingPick || generalMarketDefence === "none" ? "General market" : undefined;
  }
  if (cardsOwed(after)) return `Pick ${cardsOwed(after)}`;
  return goingAgain ? "Hold on" : undefined;
}

/** The draws that a card forced at once. @param {Step} step @returns {Event[]} */
const forcedDraws = ({ seat: mover, move, before, after }) =>
  after.view.handSizes.flatMap((size, seat) => {
    const count = size - before.view.handSizes[seat] + Number(seat === mover && !move.pass);
    return count > 0 ? [turnEvent({ seat, count })] : [];
  });

/** The seats that the turn passed over. @param {Step} step @returns {Event[]} */
function skips({ seat: mover, after: { table, view } }) {
  if (table.toMove === undefined || view.goingAgain) return [];
  const seats = [];
  const next = (/** @type {number} */ at) => (at + 1) % table.players;
  for (let at = next(mover); at !== table.toMove; at = next(at)) {
    if (view.handSizes[at]) seats.push(at);
  }
  return seats.map((seat) => ({ seat, text: `${does(seat, "are")} skipped.`, says: "Skipped" }));
}

/** @param {Step} step @returns {Event[]} */
export function narrate(step) {
  const [event] = turnEvents(step.after.view).slice(-1);
  const says = actionCall(step);
  const made = says ? { ...event, says, text: `${event.text} ${says}!` } : event;
  return takesEffect(step) ? [made, ...forcedDraws(step), ...skips(step)] : [made];
}

/** Each seat's speech bubble after a step. @param {Step} step */
export const speech = (step) =>
  new Map(
    narrate(step)
      .reverse()
      .map(({ seat, says }) => [seat, says]),
  );
