// How a match of Whist looks and reads.

import { cardFace, tilt } from "./cards.js";
import { el, range } from "./dom.js";
import { suitIcon } from "./suits.js";
import { streakPoints } from "./whist-streaks.js";
import {
  YOU,
  capitalized,
  cardName,
  counted,
  does,
  nameOf,
  parseCard,
  sentences,
  signed,
} from "./words.js";

/** @import {Move, Play, Table, WhistView} from "cardbots" */
/** @import {Game} from "./types.js" */
/** @typedef {import("./types.js").Position<WhistView>} Position */
/** @typedef {import("./types.js").Step<WhistView>} Step */

/** Black and red take turns, so that the suits stand apart in a hand. */
const SUIT_ORDER = ["diamonds", "clubs", "hearts", "spades"];
const RANK_ORDER = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
const MOST_RINGS = 10;

/** @param {string} card */
const suitOf = (card) => parseCard(card).suit;

/** @param {string} card */
const handOrder = (card) =>
  SUIT_ORDER.indexOf(suitOf(card)) * RANK_ORDER.length + RANK_ORDER.indexOf(parseCard(card).rank);

/** @param {{trumpCard?: string, trumpSuit?: string}} round */
const trumpOf = ({ trumpCard, trumpSuit }) => (trumpCard ? suitOf(trumpCard) : trumpSuit);

/** While a forehead or blind round is bid, the view has no hand. @param {Position} position */
const isFaceDown = ({ table, view: { hand, bids = [] } }) => !hand && bids.length < table.players;

/** @param {Position} position */
const isSecret = ({ table }) => table.whist.rules.bidding === "secret";

/** The seat whose own card set the trump, if one did. @param {Position} position */
function trumpHolder({ table, view: { trumpCard, starter } }) {
  if (!trumpCard || table.whist.rules.trumpFrom !== "dealer") return undefined;
  return (starter + table.players - 1) % table.players;
}

/** What the person sees of a round that is bid without a hand. @param {Position} position */
function unseenCard(position) {
  if (trumpHolder(position) === YOU) return "Your only card is the one that set the trump.";
  return position.view.visibleCards ? "You see every card but your own." : "Everyone bids blind.";
}

/** @param {WhistView} view */
const totalBid = ({ bids = [] }) => bids.reduce((sum, { bid }) => sum + bid, 0);

/** @param {Position} position */
const openTrick = ({ table, view: { plays = [] } }) =>
  plays.slice(plays.length - (plays.length % table.players));

/** The seat that took a trick in this step, if any did. @param {Step} step */
function takerOf({ before, after }) {
  const seat = after.view.tricksWon.findIndex((won, at) => won > before.view.tricksWon[at]);
  return seat < 0 ? undefined : seat;
}

/** @param {Position} position */
function standing({ table, view }) {
  const holder = trumpHolder({ table, view });
  const name = holder === YOU ? "you" : holder && nameOf(holder);
  const source = name ? `shown by ${name}` : "are trumps";
  const { round, cardsPerPlayer, trumpCard, bids } = view;
  const trump = trumpOf(view);
  const bidding = bids ? ` · ${totalBid(view)} bid` : "";
  return [
    el(
      "div",
      {},
      el("h2", {}, `Round ${round} of ${table.whist.schedule.length}`),
      el("p", {}, counted(cardsPerPlayer, "trick") + bidding),
    ),
    el(
      "div",
      { class: "trump" },
      el(
        "div",
        {},
        el("h2", {}, trump ? capitalized(trump) : "No trumps"),
        el("p", {}, trump ? source : "this round"),
      ),
      trumpCard ? cardFace(trumpCard) : trump && el("span", { class: "marker" }, suitIcon(trump)),
    ),
  ];
}

/** One ring for each trick bid, filled as it is won. @param {number} bid @param {number} won */
function tally(bid, won) {
  const rings = range(Math.max(bid, won)).map((index) =>
    el("i", { class: index >= bid ? "over" : index < won && "won" }),
  );
  return el(
    "span",
    { class: won > bid ? "badge bad" : won === bid ? "badge good" : "badge" },
    el("span", {}, `bid ${bid} · won ${won}`),
    rings.length > 0 && rings.length <= MOST_RINGS && el("span", { class: "rings" }, ...rings),
  );
}

/** Each card lies towards its player. @param {Play[]} plays @param {Position} position @param {number} [taker] */
function trick(plays, { table, view }, taker) {
  const cards = plays.map(({ seat, card }) => {
    const angle = (2 * Math.PI * seat) / table.players;
    return cardFace(card, {
      "aria-label": `${does(seat, "play")} the ${cardName(card)}`,
      "data-key": `${view.round}:${card}`,
      "data-from": `seat-${seat}`,
      "data-takes": seat === taker,
      "--x": -Math.sin(angle).toFixed(3),
      "--y": Math.cos(angle).toFixed(3),
      "--tilt": tilt(card),
    });
  });
  const attributes = { class: "trick", role: "group", "data-players": table.players };
  return el("div", { ...attributes, "aria-label": "Trick" }, ...cards);
}

/** @param {Position} position @param {Step} [step] */
function scene(position, step) {
  const { table, view } = position;
  const { bids = [], plays = [], hand = [], visibleCards = [] } = view;
  const taker = step && takerOf(step);
  const seats = view.tricksWon.map((won, seat) => {
    const bid = bids.find((made) => made.seat === seat)?.bid;
    const cards = view.cardsPerPlayer - plays.filter((play) => play.seat === seat).length;
    const faceUp = cards ? visibleCards.find((shown) => shown.seat === seat)?.card : undefined;
    return {
      cards,
      faceUp,
      tally: bid === undefined ? undefined : tally(bid, won),
      // A bubble would cover a card that is face up.
      says: bid !== undefined && !plays.length && !faceUp ? `Bid ${bid}` : undefined,
    };
  });
  const inCentre = taker === undefined ? openTrick(position) : plays.slice(-table.players);
  return {
    deal: view.round,
    standing: standing(position),
    centre: trick(inCentre, position, taker),
    seats,
    hand: hand.toSorted((a, b) => handOrder(a) - handOrder(b)),
    isFaceDown: isFaceDown(position),
    taker,
  };
}

/** @param {number} bid @param {WhistView} view */
const hookRule = (bid, view) =>
  `You bid last, so ${bid} is barred: the bids may not add up to ${view.cardsPerPlayer}.`;

/** @type {Game["choices"]} */
function choices({ view }, legal) {
  if (legal[0].card) return [];
  return range(view.cardsPerPlayer + 1).map((bid) => ({
    label: String(bid),
    name: `Bid ${bid}`,
    move: { bid },
    barred: legal.some((move) => move.bid === bid) ? undefined : hookRule(bid, view),
  }));
}

/** @type {Game["prompt"]} */
function prompt(position, legal) {
  const { card } = legal[0];
  if (!card) {
    const hook = choices(position, legal).find((choice) => choice.barred)?.barred;
    const unseen = isFaceDown(position) && unseenCard(position);
    const secret = isSecret(position) && "No bid is shown until all are in.";
    return sentences(unseen, "How many tricks will you take?", hook, secret);
  }
  const [lead] = openTrick(position);
  if (!lead) return "Your lead. Play any card.";
  const led = suitOf(lead.card);
  if (suitOf(card) === led) return `Your turn. Follow ${led}.`;
  const mustTrump = position.table.whist.rules.mustTrump && suitOf(card) === trumpOf(position.view);
  return `You have no ${led}, so ${mustTrump ? "you must play a trump" : "play any card"}.`;
}

/** @param {Move & {seat?: number}} turn @param {number} [taker] */
function remarks({ seat, bid, card }, taker) {
  const text = card
    ? `${does(seat, "play")} the ${cardName(card)}.`
    : `${does(seat, "bid")} ${bid}.`;
  const taking =
    taker === undefined ? [] : [{ seat: taker, text: `${does(taker, "take")} the trick.` }];
  return [{ seat, text }, ...taking];
}

/** Secret bids are told only once the view has them. @param {Step} step */
function narrate(step) {
  const { seat, move, after } = step;
  if (move.card || !isSecret(after)) return remarks({ seat, ...move }, takerOf(step));
  const made = { seat, text: `${does(seat, "bid")} in secret.` };
  return [made, ...(after.view.bids ?? []).flatMap((bid) => remarks(bid))];
}

/** @param {Table} table */
const rounds = (table) => table.whist.rounds ?? [];

/** @type {Game} */
export const whist = {
  name: "whist",
  dealName: "round",
  scene,
  choices,
  prompt,
  isLastRound: ({ table, view }) => view.round === table.whist.schedule.length,
  finished: (table) => rounds(table).length,
  rewound: (table, finished) => ({
    ...table,
    whist: { ...table.whist, rounds: rounds(table).slice(0, finished) },
  }),

  closing({ before, after }) {
    const [{ plays, tricksWon }] = rounds(after.table).slice(-1);
    return {
      table: { ...before.table, toMove: undefined },
      view: { ...before.view, hand: [], plays, tricksWon },
    };
  },

  narrate,

  /** @param {Position} position */
  recap({ table, view: { bids = [], plays = [], tricksWon = [] } }) {
    // Whoever took a trick leads to the next. The latest went to the seat that has one more.
    const leads = plays.filter((_, index) => index && index % table.players === 0);
    const latest = tricksWon.findIndex(
      (won, seat) => won > leads.filter((lead) => lead.seat === seat).length,
    );
    const takerAfter = (/** @type {number} */ count) =>
      count % table.players ? undefined : (plays[count]?.seat ?? latest);
    return [
      ...bids.flatMap((bid) => remarks(bid)),
      ...plays.flatMap((play, index) => remarks(play, takerAfter(index + 1))),
    ];
  },

  summary(table) {
    const [round] = rounds(table).slice(-1);
    const { bids, tricksWon, points } = round;
    const [streaks] = streakPoints(table).slice(-1);
    const trump = trumpOf(round);
    const trumps = trump ? `${trump} were trumps` : "no trumps";
    const off = tricksWon[YOU] - bids[YOU];
    const miss = `You were ${counted(Math.abs(off), "trick")} ${off > 0 ? "over" : "short"}`;
    return {
      title: off ? miss : "You made your bid",
      note: table.outcome
        ? "Below is the last round."
        : `Round ${rounds(table).length} of ${table.whist.schedule.length} · ${trumps}`,
      next: "Next round",
      columns: ["Bid", "Won", "Points"],
      rows: bids.map((bid, seat) => [
        String(bid),
        String(tricksWon[seat]),
        el(
          "div",
          {},
          el("b", { class: bid === tricksWon[seat] ? "good" : "bad" }, signed(points[seat])),
          streaks[seat] !== 0 && el("p", { class: "note" }, `with ${signed(streaks[seat])} streak`),
        ),
      ]),
    };
  },

  sheet(table) {
    const totals = table.scores.map(() => 0);
    const streaks = streakPoints(table);
    const rows = table.whist.schedule.map((size, index) => {
      const round = rounds(table)[index];
      const cells = round?.bids.map((bid, seat) => ({
        score: (totals[seat] += round.points[seat]),
        note: `${round.tricksWon[seat]}/${bid}${streaks[index][seat] ? "*" : ""}`,
        isGood: bid === round.tricksWon[seat],
      }));
      return { label: String(size), cells, isCurrent: index === rounds(table).length };
    });
    const star = streaks.flat().some(Boolean) && "* marks a streak's bonus or penalty.";
    const key = sentences("Tricks won / bid, and the running total.", star);
    return { corner: "Cards", key, rows };
  },
};
