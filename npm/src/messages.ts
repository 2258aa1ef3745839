// The types of the requests and replies, which the build generates from the .proto files.

import type * as rules from "./generated/cardbots/v1/rules_service.js";

export type * from "./generated/cardbots/v1/bot_service.js";
export type * from "./generated/cardbots/v1/game.js";
export type * from "./generated/cardbots/v1/rules_service.js";

/** Which game to deal. */
export interface StartGameRequest extends Omit<rules.StartGameRequest, "seed"> {
  /** The same seed deals the same cards. It has 64 bits, which not every number can hold. */
  seed?: number | string | bigint | undefined;
}
