// Which of a round's points came from a streak. The server gives only their sum.

/** @import {Table} from "cardbots" */

/** By round, then by seat: the bonus, the penalty as a negative number, or 0. @param {Table} table */
export function streakPoints({ players, whist: { rules, schedule, rounds = [] } }) {
  const { streakLength, streakBonus, streakPenalty, streakOneCardRounds } = rules;
  /** Exact bids in a row, or misses as a negative number. */
  const runs = new Array(players).fill(0);
  return rounds.map(({ bids, tricksWon }, index) =>
    bids.map((bid, seat) => {
      if (rules.streakResetSizes?.includes(schedule[index])) {
        runs[seat] = 0;
        return 0;
      }
      if (schedule[index] === 1 && streakOneCardRounds !== "count") {
        if (streakOneCardRounds === "reset") runs[seat] = 0;
        return 0;
      }
      const isExact = bid === tricksWon[seat];
      runs[seat] = isExact ? Math.max(runs[seat], 0) + 1 : Math.min(runs[seat], 0) - 1;
      if (Math.abs(runs[seat]) !== streakLength) return 0;
      runs[seat] = 0;
      return isExact ? streakBonus : -streakPenalty;
    }),
  );
}
