// How a match of Whot looks and reads.

import { cardBack, cardFace, tilt } from "./cards.js";
import { el, range } from "./dom.js";
import { suitIcon } from "./suits.js";
import { cardsOwed } from "./whot-debt.js";
import { narrate, speech, turnEvents } from "./whot-talk.js";
import { choices, prompt } from "./whot-turn.js";
import { YOU, capitalized, counted, does, sentences, shapes, signed } from "./words.js";

/** @import {Table, WhotView} from "cardbots" */
/** @import {Game, Rules} from "./types.js" */
/** @typedef {import("./types.js").Position<WhotView>} Position */

const PILE_DEPTH = 4;
/** @type {Record<string, string>} */
const MARKET_ENDINGS = {
  count: "The market ran out, so the lowest count wins.",
  "fewest-cards": "The market ran out, so the fewest cards win, then the lowest count.",
  "play-on": "The market ran out and everyone passed, so the lowest count wins.",
};

/** Why a deal ended with nobody out. @param {string} ending @param {Rules} rules */
function earlyEnding(ending, { emptyMarket }) {
  if (ending === "market-empty") return MARKET_ENDINGS[emptyMarket];
  return ending === "max-turns" && "The deal reached its limit of turns, so the lowest count wins.";
}

/** @param {Table} table */
const deals = (table) => table.whot.deals ?? [];

/** @param {Table} table */
const eliminated = (table) => deals(table).flatMap((deal) => deal.eliminated ?? []);

/** @param {Rules} rules */
function goal({ match, matchLimit, emptyMarket }) {
  if (match === "single") return "First out wins";
  if (match === "elimination") return `Out at ${matchLimit} points`;
  return emptyMarket === "fewest-cards" ? "The worst hand leaves" : "The highest count leaves";
}

/** @param {WhotView} view @param {number} deal */
function pile({ topCard, history = [], discards = [] }, deal) {
  const played = history.flatMap(({ seat, card }, turn) =>
    card ? [{ card, from: `seat-${seat}`, key: card === "whot" ? `turn-${turn}` : card }] : [],
  );
  // Only a turned-up card lies in the pile without having been played.
  const copies = (/** @type {string} */ card) =>
    [...discards, topCard].filter((other) => other === card).length;
  const turnedUp = played.length
    ? discards.find((card) => played.filter((other) => other.card === card).length < copies(card))
    : topCard;
  if (turnedUp) played.unshift({ card: turnedUp, from: "market", key: turnedUp });
  const shown = played.slice(-Math.min(PILE_DEPTH, discards.length + 1));
  const cards = shown.map(({ card, from, key }, index) =>
    cardFace(card, {
      "data-key": `${deal}:${key}`,
      "data-from": from,
      "--tilt": tilt(key),
      "aria-hidden": index < shown.length - 1,
    }),
  );
  return el("div", { class: "stack pile", role: "group", "aria-label": "Top card" }, ...cards);
}

/** @param {WhotView} view @param {number} owed @param {number} deal */
function centre(view, owed, deal) {
  const { marketSize, calledSuit, doubling } = view;
  const backs = range(Math.min(marketSize, PILE_DEPTH)).map((depth) =>
    cardBack({ "--depth": depth }),
  );
  return el(
    "div",
    { class: "piles" },
    el("div", { id: "market", class: "stack", "data-key": "market" }, ...backs),
    pile(view, deal),
    el("p", {}, `Market · ${marketSize}`),
    calledSuit &&
      el(
        "p",
        { class: "demand call" },
        suitIcon(calledSuit),
        `${capitalized(shapes(calledSuit))} called`,
      ),
    owed > 0 &&
      (doubling
        ? el("p", { class: "demand" }, `Pick ${owed} so far`)
        : el("p", { class: "demand debt" }, `Pick ${owed}`)),
  );
}

/** @param {Position} position @param {import("./types.js").Step} [step] */
function scene({ table, view }, step) {
  const deal = deals(table).length + (table.outcome ? 0 : 1);
  const owed = cardsOwed({ table, view });
  const bubbles = step ? speech(step) : new Map();
  const seats = view.handSizes.map((cards, seat) => {
    const isOut = eliminated(table).includes(seat);
    const owes = seat === table.toMove && owed > 0 && !view.doubling;
    const holding = cards === 1 ? "Last card" : counted(cards, "card");
    const text = isOut ? "Out" : owes ? `${holding}, owes ${owed}` : holding;
    const isUrgent = !isOut && (owes || cards === 1);
    const tally = el("span", { class: isUrgent ? "badge bad" : "badge" }, text);
    return { cards, isOut, tally, says: bubbles.get(seat) };
  });
  return {
    deal,
    standing: [el("div", {}, el("h2", {}, `Deal ${deal}`), el("p", {}, goal(table.whot.rules)))],
    centre: centre(view, owed, deal),
    seats,
    hand: view.hand ?? [],
  };
}

/** @type {Game} */
export const whot = {
  name: "whot",
  dealName: "deal",
  scene,
  narrate,
  recap: ({ view }) => turnEvents(view),
  prompt,
  choices,
  finished: (table) => deals(table).length,
  rewound: (table, finished) => ({
    ...table,
    whot: { ...table.whot, deals: deals(table).slice(0, finished) },
  }),

  closing({ move, before, after }) {
    const [{ hands, history, ending }] = deals(after.table).slice(-1);
    const { topCard, discards = [], calledSuit, marketSize } = before.view;
    const view = {
      ...before.view,
      history,
      hand: hands[YOU].cards,
      handSizes: hands.map(({ cards = [] }) => cards.length),
      topCard: move.card ?? topCard,
      discards: move.card && topCard ? [...discards, topCard] : discards,
      calledSuit: move.card ? undefined : calledSuit,
      marketSize: ending === "market-empty" ? 0 : marketSize,
      pendingPick: 0,
      goingAgain: false,
      justDrew: undefined,
      doubling: false,
    };
    return { table: { ...before.table, toMove: undefined }, view };
  },

  summary(table) {
    const [{ ending, winners, hands, points, eliminated: leavers }] = deals(table).slice(-1);
    const leaving = leavers && `${does(leavers, "are")} out of the match.`;
    const { rules } = table.whot;
    const goesByCards = ending === "market-empty" && rules.emptyMarket === "fewest-cards";
    const rows = hands.map(({ cards = [] }, seat) => {
      const leftovers = el("span", { class: "leftovers" }, ...cards.map((card) => cardFace(card)));
      const size = goesByCards && el("small", {}, counted(cards.length, "card"));
      const absence = winners.includes(seat) ? "went out" : "out of the match";
      return [
        cards.length ? el("div", {}, leftovers, size) : el("small", {}, absence),
        el("b", { class: winners.includes(seat) && "good" }, signed(points[seat])),
      ];
    });
    return {
      title: `${does(winners, winners.length > 1 ? "share" : "win")} the deal`,
      note: sentences(earlyEnding(ending, rules), leaving),
      next: "Next deal",
      columns: ["Cards left", "Count"],
      rows,
    };
  },

  sheet(table) {
    const totals = table.scores.map(() => 0);
    /** @type {import("./types.js").SheetRow[]} */
    const rows = deals(table).map(({ points, winners }, index) => ({
      label: String(index + 1),
      cells: points.map((count, seat) => ({
        score: (totals[seat] += count),
        note: count ? signed(count) : winners.includes(seat) ? "won" : "out",
        isGood: winners.includes(seat),
      })),
    }));
    if (!table.outcome) rows.push({ label: String(rows.length + 1), isCurrent: true });
    return { corner: "Deal", key: "Each deal's count, and the running total. Low is good.", rows };
  },
};
