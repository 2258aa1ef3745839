// The package in Node.

import type { Bots } from "./common.js";
import { FULL } from "./engine/full.js";
import { loadOn, type LoadOptions } from "./engine/load.js";
import { NODE } from "./engine/node-platform.js";

export * from "./common.js";
export * from "./errors.js";

export async function load(options: LoadOptions = {}): Promise<Bots> {
  return loadOn(NODE, FULL, options);
}
