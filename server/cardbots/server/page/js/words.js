// Names for seats, cards and moves.

export const YOU = 0;

const NAMES = ["You", "Fox", "Heron", "Owl", "Lynx", "Raven", "Ibis", "Crane"];
/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const RANKS = { J: "jack", Q: "queen", K: "king", A: "ace" };

/** @param {number} seat */
export const nameOf = (seat) => NAMES[seat];

/** "a, b and c". @param {string[]} items @param {"and" | "or"} link */
export const listed = (items, link = "and") =>
  new Intl.ListFormat("en-GB", { type: link === "or" ? "disjunction" : "conjunction" }).format(
    items,
  );

/** Join those that apply. @param {(string | false | undefined)[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** "You and Fox". @param {number[]} seats */
const namesOf = (seats) => listed(seats.map(nameOf));

/** "You draw", "Fox draws", "Fox and Owl draw". @param {number | number[]} who @param {string} verb */
export function does(who, verb) {
  const seats = [who].flat();
  if (seats.length > 1 || seats[0] === YOU) return `${namesOf(seats)} ${verb}`;
  return `${namesOf(seats)} ${verb === "are" ? "is" : verb + (/[so]$/.test(verb) ? "es" : "s")}`;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;

/** With a true minus sign. @param {number | string} value */
export const figure = (value) => String(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${value}` : figure(value));

/** Only what is certain reads as 0% or 100%. @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  if (chance < 1 && chance > 0.99) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Split "10H", "circle-7" or "whot". @param {string} card */
export function parseCard(card) {
  if (card === "whot") return { suit: "whot", rank: "20" };
  const [shape, number] = card.split("-");
  if (number) return { suit: shape, rank: number };
  return { suit: SUITS[card.slice(-1)], rank: card.slice(0, -1) };
}

/** "queen of hearts", "circle 7" or "Whot". @param {string} card */
export function cardName(card) {
  if (card === "whot") return "Whot";
  const { suit, rank } = parseCard(card);
  return card.includes("-") ? `${suit} ${rank}` : `${RANKS[rank] ?? rank} of ${suit}`;
}

/** A Whot shape in the plural. @param {string} shape */
export const shapes = (shape) => (shape === "cross" ? "crosses" : `${shape}s`);

/** "Whot, calling stars". @param {import("cardbots").Move} move */
export function playName({ card = "", call }) {
  return capitalized(cardName(card)) + (call ? `, calling ${shapes(call)}` : "");
}
