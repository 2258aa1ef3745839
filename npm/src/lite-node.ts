// `cardbots/lite` in Node.

import type { Bots } from "./lite-common.js";
import { LITE } from "./engine/lite.js";
import { loadOn, type LoadOptions } from "./engine/load.js";
import { NODE } from "./engine/node-platform.js";

export * from "./lite-common.js";
export * from "./errors.js";

export async function load(options: LoadOptions = {}): Promise<Bots> {
  return loadOn(NODE, LITE, options);
}
