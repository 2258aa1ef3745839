// How Node fetches an engine and runs it.

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { findFiles } from "./node-files.js";
import { NODE_WORKER } from "./node-worker.js";
import type { Platform } from "./protocol.js";

export const NODE: Platform = {
  findFiles,
  locate: (address) =>
    /^(file|https?):/.test(String(address)) ? new URL(address) : pathToFileURL(String(address)),
  // Node's `fetch` and `Response` take longer to load than the lite engine does.
  fetch: (url, signal) =>
    url.protocol === "file:" ? readFile(url, { signal }) : fetch(url, { signal: signal ?? null }),
  spawn(url, listen) {
    const worker = new Worker(NODE_WORKER, {
      eval: true,
      workerData: url.href,
      // A thread would inherit the process's flags, and it refuses some, such as --input-type.
      execArgv: [],
      // It makes little garbage, yet by default would come to keep tens of megabytes for that.
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
    });
    worker.on("message", (message) => {
      worker.unref(); // An idle engine does not keep the process alive.
      listen(message);
    });
    worker.on("error", (error) => listen({ failure: String(error) }));
    worker.on("exit", () => listen({ failure: "its thread has ended" }));
    return {
      post(request) {
        worker.ref();
        worker.postMessage(request);
      },
      async end() {
        worker.removeAllListeners("message").ref();
        await worker.terminate();
      },
    };
  },
};
