// The person's level in each game, as their reviews show it, for bots that follow it.

import { ApiError } from "./api-error.js";
import { LEVELS } from "./catalogue.js";
import { load, save } from "./storage.js";

/** @import {MatchReview} from "./match-review.js" */
/** @import {Level, SavedMatch} from "./storage.js" */
/** @import {GameName} from "./types.js" */

/** The chosen level counts as this many, so that one short deal cannot send the bots far from it. */
const FIRST_CHOICES = 20;
/** So that old matches fade as the person improves. */
const MOST_CHOICES = 150;

/** @param {GameName} game @returns {Level | undefined} */
export function ownLevel(game) {
  const level = load().levels?.[game];
  return level && level.strength >= 0 && level.strength <= 100 ? level : undefined;
}

/** @param {GameName} game @param {Level | undefined} level */
export const saveLevel = (game, level) => save({ levels: { ...load().levels, [game]: level } });

/** The service does not tell a configured agent's strength. @param {string} agent @returns {Level | undefined} */
const levelOf = (agent) =>
  Object.hasOwn(LEVELS, agent) ? { strength: LEVELS[agent], choices: FIRST_CHOICES } : undefined;

/** @param {Level} level */
export function levelText({ strength, before = strength }) {
  const way = strength > before ? "up" : "down";
  return strength === before
    ? `The bots play at strength ${strength} of 100.`
    : `Your last match moved the bots ${way} from strength ${before} to ${strength} of 100.`;
}

/**
 * Set the level by a finished match, and say what became of it. It starts from the level at the
 * deal, so a match counts once however often it is reviewed.
 * @param {GameName} game @param {SavedMatch} match @param {MatchReview} review
 */
export async function learnLevel(game, match, review) {
  try {
    const { strength, choices = 0 } = (await review.whole()).summary;
    if (strength === undefined) return "You had no choices to judge, so the bots stay as they are.";
    const start = match.level ?? levelOf(match.agent) ?? { strength, choices: 0 };
    const all = start.choices + choices;
    const level = {
      strength: Math.round((start.strength * start.choices + strength * choices) / all),
      choices: Math.min(all, MOST_CHOICES),
      before: Math.round(start.strength),
    };
    saveLevel(game, level);
    return levelText(level);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return `The bots stay as they are, as there is no review: ${error.message}.`;
  }
}
