// The package in React Native, whose Hermes has no WebAssembly and cannot parse `import.meta`.

import type { Bots } from "./bots.js";
import { failure } from "./status.js";

export * from "./common.js";
export * from "./errors.js";

export async function load(): Promise<Bots> {
  const advice = "use connect(url), or load the bots in a WebView";
  throw failure("LOAD_FAILED", `the engine cannot run in React Native; ${advice}`);
}
