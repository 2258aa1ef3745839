// What the person is asked on a turn of Whot, and the moves on offer that are no card.

import { cardsOwed, cardsToDraw, isGeneralMarket, isShortForSome } from "./whot-debt.js";
import { YOU, cardName, counted, listed, nameOf, parseCard, sentences } from "./words.js";

/** @import {Move, WhotView} from "cardbots" */
/** @import {Choice} from "./types.js" */
/** @typedef {import("./types.js").Position<WhotView>} Position */

/** @param {WhotView} view */
function drawnPrompt({ justDrew = "", history = [] }) {
  const count = history.at(-1)?.count ?? 1;
  const card = `${justDrew === "whot" ? "a" : "the"} ${cardName(justDrew)}`;
  return `You drew ${count > 1 ? `${count} cards, ending with ` : ""}${card}. Play it, or keep it.`;
}

/** What the next card of a turn must be. @param {Position} position */
function double({ table, view: { topCard = "" } }) {
  const { suit, rank } = parseCard(topCard);
  const by = table.whot.rules.doubleDeckingBy;
  return by === "either" ? `${suit} or ${rank}` : by === "suit" ? suit : rank;
}

/** @param {Position} position */
function doublingPrompt(position) {
  const { view } = position;
  const next = view.handSizes.findIndex((size, seat) => seat > YOU && size > 0);
  const debtor = isGeneralMarket(position) ? "each of the others" : nameOf(next);
  const owed = cardsOwed(position);
  const most = isShortForSome(position) ? "up to " : "";
  return sentences(
    `Play another ${double(position)}, or end your turn.`,
    owed > 0 && `So far, ${debtor} will owe ${most}${counted(owed, "card")}.`,
  );
}

/** @param {Position} position @param {boolean} canDefend */
function debtPrompt(position, canDefend) {
  const owed = cardsOwed(position);
  if (!owed) return `There is nothing to pick up, so ${canDefend ? "you must defend" : "pass"}.`;
  const owing = isGeneralMarket(position) ? "General market: you owe" : "You owe";
  const why = owed < position.view.pendingPick ? ", as no more are left" : "";
  const debt = `${owing} ${counted(owed, "card")}${why}.`;
  if (!canDefend) return `${debt} You have no defence.`;
  return `${debt} Defend, or pick ${owed > 1 ? "them" : "it"} up.`;
}

/** @param {Position} position @param {Move[]} legal */
export function prompt(position, legal) {
  const { table, view } = position;
  const { topCard, calledSuit, goingAgain } = view;
  const canPlay = legal.some((move) => move.card);
  if (!topCard) return "You open. Play any card.";
  if (view.justDrew) return drawnPrompt(view);
  if (view.doubling) return doublingPrompt(position);
  if (view.pendingPick) return debtPrompt(position, canPlay);
  const opening = goingAgain ? "Go again." : "Your turn.";
  const isFree = goingAgain && table.whot.rules.playAgain === "any";
  if (isFree || (topCard === "whot" && !calledSuit)) return `${opening} Play any card.`;
  const { suit, rank } = parseCard(topCard);
  if (!canPlay) {
    return sentences(
      `${opening} You have no ${calledSuit ?? `${suit} and no ${rank}`}.`,
      !cardsToDraw(position) && "There is nothing to draw.",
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
  if (!cardsToDraw(position)) return "Pass";
  if (view.pendingPick) return `Pick ${cardsOwed(position)}`;
  return table.whot.rules.afterDraw === "until-playable" ? "Draw until one fits" : "Draw a card";
}

/** @param {Position} position @param {Move[]} legal @returns {Choice[]} */
export const choices = (position, legal) =>
  legal.flatMap((move) => {
    if (move.pass) return [{ label: position.view.justDrew ? "Keep it" : "End your turn", move }];
    return move.draw ? [{ label: drawLabel(position), move }] : [];
  });
