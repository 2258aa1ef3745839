// What a debt in Whot comes to. Cards that do not exist are forgiven, so they are never named.

/** @typedef {import("./types.js").Position<import("cardbots").WhotView>} Position */

/** @param {Position} position */
export function cardsToDraw({ table, view: { marketSize, discards = [] } }) {
  return marketSize + (table.whot.rules.emptyMarket === "reshuffle" ? discards.length : 0);
}

/** @param {Position} position */
export const cardsOwed = (position) =>
  Math.min(position.view.pendingPick ?? 0, cardsToDraw(position));

/** @param {Position} position */
export const isGeneralMarket = ({ table: { whot }, view: { topCard = "" } }) =>
  whot.rules.generalMarket && topCard.endsWith(`-${whot.rules.generalMarketNumber}`);

/** Whether the cards would run out before a general market had gone round. @param {Position} position */
export function isShortForSome(position) {
  const { pendingPick, handSizes } = position.view;
  const others = handSizes.filter(Boolean).length - 1;
  return isGeneralMarket(position) && pendingPick * others > cardsToDraw(position);
}
