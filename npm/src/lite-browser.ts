// `cardbots/lite` in a browser.

import type { Bots } from "./lite-common.js";
import { browser } from "./engine/browser-platform.js";
import { LITE } from "./engine/lite.js";
import { loadOn, type LoadOptions } from "./engine/load.js";

export * from "./lite-common.js";
export * from "./errors.js";

/** Starts the bots on this device, on a thread of their own. Call it once, and keep them. */
export async function load(options: LoadOptions = {}): Promise<Bots> {
  return loadOn(browser(), LITE, options);
}
