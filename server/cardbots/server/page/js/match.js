// The game loop, and the file to read first if you are writing a frontend. It draws nothing.

import { YOU } from "./words.js";

/** @import {GameState, Move} from "cardbots" */
/** @import {GameName, Position, Step} from "./types.js" */

/**
 * @typedef {object} Frontend
 * @property {(position: Position) => Promise<void>} begin
 * @property {(position: Position, legal: Move[]) => Promise<Move>} chooseMove
 * @property {(milliseconds: number) => Promise<void>} pauseForBot Gives a bot a person's time to move.
 * @property {(step: Step) => Promise<void>} showMove
 * @property {(state: GameState) => void} save
 */

/** @param {GameState} state @returns {GameName} */
export const gameOf = (state) => (state.table.whist ? "whist" : "whot");

/**
 * Play from `state` to the end of the match, with the person in seat 0 and `bot` in the others.
 * @param {GameState} state From StartGame or GetGame.
 * @param {{agent: string, personality?: string, strength?: number}} bot
 * @param {import("./api.js").Call} call
 * @param {Frontend} frontend
 * @returns {Promise<Position>} The final position.
 */
export async function playMatch(state, bot, call, frontend) {
  /** `state.view` belongs to the seat to move, so the person's own is asked for. */
  async function ownPosition() {
    const view = await call("RulesService/GetView", { record: state.record, seat: YOU });
    return { table: state.table, view: view[gameOf(state)] };
  }

  async function botsMove() {
    const { move, suggestedPauseMs } = await call("BotService/GetMove", { ...state.view, ...bot });
    await frontend.pauseForBot(suggestedPauseMs);
    return move;
  }

  let position = await ownPosition();
  await frontend.begin(position);
  while (state.table.toMove !== undefined) {
    const seat = state.table.toMove;
    const move =
      seat === YOU ? await frontend.chooseMove(position, state.legalMoves ?? []) : await botsMove();
    state = await call("RulesService/ApplyMove", { record: state.record, move, seat });
    frontend.save(state);
    const before = position;
    position = await ownPosition();
    await frontend.showMove({ seat, move, before, after: position });
  }
  return position;
}
