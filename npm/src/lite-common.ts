// What `cardbots/lite` offers on every platform.

import type { Bots as AllCalls } from "./bots.js";

/** The calls that choose moves. Their replies have no reasons in words. */
export type Bots = Pick<AllCalls, "getMove" | "getMoves" | "close">;
export type { CallOptions } from "./bots.js";
export type { LoadOptions, Progress } from "./engine/load.js";
export type * from "./messages.js";
