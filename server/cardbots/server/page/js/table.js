// Draws a scene of either game: the seats, the centre and the person's hand.

import { cardBack, cardFace } from "./cards.js";
import { byId, el, offerFocus, range, setChildren } from "./dom.js";
import { glide, sweep } from "./motion.js";
import { YOU, cardName, counted, figure, nameOf } from "./words.js";

/** @import {Scene} from "./types.js" */

const MOST_BACKS = 10;
const CARDS_IN_A_ROW = { narrow: 10, wide: 15 };
/** By the number of players: how many bots sit on each side. The rest sit across. */
const ON_EACH_SIDE = [0, 0, 0, 0, 1, 1, 1, 2, 2];

/** @param {number} seat */
export const avatar = (seat) =>
  el("span", { class: "avatar", "data-seat": seat, "aria-hidden": true }, nameOf(seat)[0]);

/** New cards come from the market, if there is one. */
const source = () => (document.querySelector("[data-key=market]") ? "market" : "centre");

/** @param {number} seat @param {number} count @param {number} deal */
function fan(seat, count, deal) {
  const shown = Math.min(count, MOST_BACKS);
  const backs = range(shown).map((index) =>
    cardBack({
      "--offset": index - (shown - 1) / 2,
      "data-key": `${deal}:back-${seat}-${index}`,
      "data-from": source(),
    }),
  );
  return el("div", { class: "fan", role: "img", "aria-label": counted(count, "card") }, ...backs);
}

/** @param {string} card @param {number} deal */
const forehead = (card, deal) =>
  el(
    "div",
    { class: "fan forehead" },
    cardFace(card, { "data-key": `${deal}:${card}`, "data-from": source() }),
  );

/** @param {number} seat @param {Scene} scene @param {number} score @param {boolean} isToMove */
function seatOf(seat, scene, score, isToMove) {
  const { cards, faceUp, tally, says, isOut } = scene.seats[seat];
  return el(
    "div",
    {
      class: isOut ? "seat out" : "seat",
      role: "group",
      "aria-label": nameOf(seat),
      "aria-current": isToMove,
      "data-key": `seat-${seat}`,
    },
    seat !== YOU && (faceUp ? forehead(faceUp, scene.deal) : fan(seat, cards, scene.deal)),
    el(
      "div",
      { class: "plaque" },
      avatar(seat),
      el("b", {}, nameOf(seat)),
      el("span", { class: "score" }, figure(score), el("small", {}, " pts")),
    ),
    el("div", { class: "tally" }, tally),
    says ? el("p", { class: "says" }, says) : undefined,
  );
}

/** @param {number} deal */
function faceDownSlot(deal) {
  const back = cardBack({ "data-key": `${deal}:face-down`, "data-from": source(), "--bend": 0 });
  return el("button", { "aria-label": "Your card, face down", disabled: true }, back);
}

/** @param {Scene} scene */
function drawHand({ hand, isFaceDown, deal }) {
  const from = byId("hand").querySelector(".back") ? `${deal}:face-down` : source();
  for (const [screen, most] of Object.entries(CARDS_IN_A_ROW)) {
    const evenRow = Math.ceil(hand.length / Math.ceil(hand.length / most)) || 1;
    byId("hand").style.setProperty(`--${screen}-row`, String(evenRow));
  }
  const slots = hand.map((card, index) => {
    const copy = index - hand.indexOf(card);
    const key = card === "whot" ? `${deal}:whot-${copy}` : `${deal}:${card}`;
    const bend =
      hand.length > CARDS_IN_A_ROW.narrow
        ? 0
        : (2 * index - hand.length + 1) / CARDS_IN_A_ROW.narrow;
    const face = cardFace(card, { "data-key": key, "data-from": from, "--bend": bend });
    return el("button", { "data-card": card, "aria-label": cardName(card), disabled: true }, face);
  });
  setChildren(byId("hand"), ...slots, isFaceDown && faceDownSlot(deal));
}

/** @param {Scene} scene @param {number[]} scores @param {number} [active] The seat to light up. */
export function drawTable(scene, scores, active) {
  if (byId("dock").contains(document.activeElement)) offerFocus(byId("table"));
  glide(byId("table"), () => {
    setChildren(byId("standing"), ...scene.standing);
    setChildren(byId("centre"), scene.centre);
    const [own, ...bots] = scores.map((score, seat) => seatOf(seat, scene, score, seat === active));
    const side = ON_EACH_SIDE[scores.length];
    setChildren(byId("seats-left"), ...bots.slice(0, side));
    setChildren(byId("seats-top"), ...bots.slice(side, bots.length - side));
    setChildren(byId("seats-right"), ...bots.slice(bots.length - side));
    setChildren(byId("own-seat"), own);
    drawHand(scene);
  });
}

export function clearTable() {
  const parts = "#standing, .seats, #centre, #own-seat, #hand, #choices, #prompt, #sheet, #log";
  for (const part of document.querySelectorAll(parts)) setChildren(part);
}

/** @param {number} seat */
export function sweepCentreTo(seat) {
  const target = /** @type {HTMLElement} */ (document.querySelector(`[data-key=seat-${seat}]`));
  return sweep(byId("centre"), target);
}

/** @param {string} text */
export function setPrompt(text, isYourTurn = false) {
  byId("prompt").textContent = text;
  byId("prompt").classList.toggle("your-turn", isYourTurn);
}
