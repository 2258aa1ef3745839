// A schedule's name gives its largest round, which a large table's deck may be too small to deal.

/** @import {Rules} from "./types.js" */

const FULL_DECK = 52;
const SHORT_DECK_HAND = 8;

/** The first, the middle and the last round's size. @param {string} schedule @param {Rules} rules */
function sizes(schedule, { deck, players }) {
  const most = deck === "full" ? Math.floor(FULL_DECK / players) : SHORT_DECK_HAND;
  return schedule.split("-").map((size) => Math.min(Number(size), most));
}

/** The others repeat their smallest and largest rounds. @param {string} schedule @param {Rules} rules */
export const scheduleLabel = (schedule, rules) =>
  sizes(schedule, rules).join(" to ") + (schedule === "10-1-10" ? ", no repeats" : "");

/** @param {Rules} rules */
export function scheduleText(rules) {
  if (rules.roundSizes) return "";
  const [first, middle] = sizes(rules.schedule, rules);
  return first < middle
    ? `Rounds go from 1 card up to ${middle} and back.`
    : `Rounds go from ${first} cards down to 1 and back.`;
}
