// The package in a browser.

import type { Bots } from "./common.js";
import { browser } from "./engine/browser-platform.js";
import { FULL } from "./engine/full.js";
import { loadOn, type LoadOptions } from "./engine/load.js";

export * from "./common.js";
export * from "./errors.js";

/** Starts the bots on this device, on a thread of their own. Call it once, and keep them. */
export async function load(options: LoadOptions = {}): Promise<Bots> {
  return loadOn(browser(), FULL, options);
}
