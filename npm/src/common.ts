// What the package offers on every platform.

export type { Bots, CallOptions } from "./bots.js";
export type { LoadOptions, Progress } from "./engine/load.js";
export type * from "./messages.js";
export { connect, type ConnectOptions } from "./server/connect.js";
