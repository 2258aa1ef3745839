// The package in a browser.

import type { Bots } from "./bots.js";
import { loadOn, type LoadOptions } from "./engine/load.js";
import type { Platform } from "./engine/protocol.js";

export * from "./common.js";

const browser = (): Platform => ({
  // Bundlers look for addresses of just this form, and carry the files along.
  findFiles: () => ({
    engineUrl: new URL("./engine.bin", import.meta.url),
    workerUrl: new URL("./worker.js", import.meta.url),
  }),
  maxTouchPoints: globalThis.navigator?.maxTouchPoints,
  locate: (address) => new URL(address, globalThis.document?.baseURI ?? location.href),
  fetch: (url, signal) => fetch(url, { signal: signal ?? null }),
  spawn(url, listen) {
    const worker = new Worker(url, { type: "module", name: "cardbots" });
    worker.onmessage = ({ data }) => listen(data);
    worker.onerror = (event) => {
      event.preventDefault();
      listen({ failure: event.message || `${url} cannot be run as a worker` });
    };
    return { post: (request) => worker.postMessage(request), end: async () => worker.terminate() };
  },
});

/** Starts the bots on this device, on a thread of their own. Call it once, and keep them. */
export async function load(options: LoadOptions = {}): Promise<Bots> {
  return loadOn(browser(), options);
}
