// What the person is asked on a turn of Whot, and the moves on offer that are no card.

import { YOU, cardName, counted, listed, nameOf, parseCard, sentences } from "./words.js";

/** @import {Choice, Move, WhotView} from "./types.js" */
/** @typedef {import("./types.js").Position<WhotView>} Position */

/** @param {Position} position */
const hasCardsToDraw = ({ table, view }) =>
  view.marketSize > 0 || (table.whot.rules.emptyMarket === "reshuffle" && Boolean(view.discards));

/** @param {WhotView} view */
const topNumber = ({ topCard = "" }) => parseCard(topCard).rank;

/** @param {WhotView} view */
function drawnPrompt({ justDrew = "", history = [] }) {
  const count = history.at(-1)?.count ?? 1;
  const card = `${justDrew === "whot" ? "a" : "the"} ${cardName(justDrew)}`;
  return `You drew ${count > 1 ? `${count} cards, ending with ` : ""}${card}. Play it, or keep it.`;
}

/** @param {WhotView} view */
function doublingPrompt(view) {
  const { pendingPick, handSizes } = view;
  const next = handSizes.findIndex((size, seat) => seat > YOU && size > 0);
  const debtor = topNumber(view) === "14" ? "each of the others" : nameOf(next);
  return sentences(
    `Play another ${topNumber(view)}, or end your turn.`,
    pendingPick > 0 && `So far, ${debtor} will owe ${counted(pendingPick, "card")}.`,
  );
}

/** @param {Position} position @param {boolean} canDefend */
function debtPrompt(position, canDefend) {
  const { pendingPick } = position.view;
  const owing = topNumber(position.view) === "14" ? "General market: you owe" : "You owe";
  const debt = `${owing} ${counted(pendingPick, "card")}.`;
  if (!hasCardsToDraw(position)) {
    return `${debt} There is nothing to draw, so ${canDefend ? "you must defend" : "pass"}.`;
  }
  if (!canDefend) return `${debt} You have no defence.`;
  return `${debt} Defend, or pick ${pendingPick > 1 ? "them" : "it"} up.`;
}

/** @param {Position} position @param {Move[]} legal */
export function prompt(position, legal) {
  const { table, view } = position;
  const { topCard, calledSuit, goingAgain } = view;
  const canPlay = legal.some((move) => move.card);
  if (!topCard) return "You open. Play any card.";
  if (view.justDrew) return drawnPrompt(view);
  if (view.doubling) return doublingPrompt(view);
  if (view.pendingPick) return debtPrompt(position, canPlay);
  const opening = goingAgain ? "Go again." : "Your turn.";
  if (goingAgain && table.whot.rules.playAgain === "any") return `${opening} Play any card.`;
  const { suit, rank } = parseCard(topCard);
  if (!canPlay) {
    return sentences(
      `${opening} You have no ${calledSuit ?? `${suit} and no ${rank}`}.`,
      !hasCardsToDraw(position) && "There is nothing to draw.",
    );
  }
  const article = ["8", "11"].includes(rank) ? "an" : "a";
  const wanted = calledSuit ? [`a ${calledSuit}`] : [`a ${suit}`, `${article} ${rank}`];
  if (legal.some((move) => move.card === "whot")) wanted.push("a Whot");
  return `${opening} Play ${listed(wanted, "or")}.`;
}

/** @param {Position} position */
function drawLabel(position) {
  const { table, view } = position;
  if (!hasCardsToDraw(position)) return "Pass";
  if (view.pendingPick) return `Pick ${view.pendingPick}`;
  return table.whot.rules.afterDraw === "until-playable" ? "Draw until one fits" : "Draw a card";
}

/** @param {Position} position @param {Move[]} legal @returns {Choice[]} */
export const choices = (position, legal) =>
  legal.flatMap((move) => {
    if (move.pass) return [{ label: position.view.justDrew ? "Keep it" : "End your turn", move }];
    return move.draw ? [{ label: drawLabel(position), move }] : [];
  });
