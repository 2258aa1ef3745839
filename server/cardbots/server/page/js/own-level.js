// The person's level in each game, as their reviews show it, for bots that follow it.

import { load, save } from "./storage.js";

/** @import {Level} from "./storage.js" */
/** @import {GameName, Review} from "./types.js" */

/** So that one short deal cannot send the bots to either end of the dial. */
export const UNKNOWN_LEVEL = { strength: 50, choices: 20 };
/** So that old matches fade as the person improves. */
const MOST_CHOICES = 150;

/** @param {GameName} game @returns {Level | undefined} */
export function ownLevel(game) {
  const level = load().levels?.[game];
  return level && level.strength >= 0 && level.strength <= 100 ? level : undefined;
}

/**
 * Starting from the level at the deal means that a match counts once, however often it is reviewed.
 * @param {GameName} game @param {Level} atTheDeal @param {Review["summary"]} summary
 */
export function learnLevel(game, atTheDeal, { strength, choices = 0 }) {
  if (strength === undefined) return;
  const all = atTheDeal.choices + choices;
  const mean = (atTheDeal.strength * atTheDeal.choices + strength * choices) / all;
  const level = { strength: Math.round(mean), choices: Math.min(all, MOST_CHOICES) };
  save({ levels: { ...load().levels, [game]: level } });
}
