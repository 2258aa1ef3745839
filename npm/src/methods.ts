// The services' calls as methods. The compiler refuses a list of paths that leaves one out.

import type { BotService, GameState, RulesService, StartGameRequest } from "./messages.js";

interface Services extends BotService, RulesService {
  /** Deal a new match. */
  startGame(request: StartGameRequest): Promise<GameState>;
}

/** Each also takes options. A request that has no fields may be left out. */
export type Methods<Options> = {
  [Name in keyof Services]: Services[Name] extends (request: infer Request) => infer Reply
    ? keyof Request extends never
      ? (request?: Request, options?: Options) => Reply
      : (request: Request, options?: Options) => Reply
    : never;
};

export const MOVE_PATHS = {
  getMove: "cardbots.v1.BotService/GetMove",
  getMoves: "cardbots.v1.BotService/GetMoves",
};

export const PATHS: Record<keyof Services, string> = {
  getMove: MOVE_PATHS.getMove,
  getMoves: MOVE_PATHS.getMoves,
  listAgents: "cardbots.v1.BotService/ListAgents",
  reviewGame: "cardbots.v1.BotService/ReviewGame",
  startGame: "cardbots.v1.RulesService/StartGame",
  applyMove: "cardbots.v1.RulesService/ApplyMove",
  getGame: "cardbots.v1.RulesService/GetGame",
  getView: "cardbots.v1.RulesService/GetView",
  listLegalMoves: "cardbots.v1.RulesService/ListLegalMoves",
  listPresets: "cardbots.v1.RulesService/ListPresets",
  listOptions: "cardbots.v1.RulesService/ListOptions",
};
