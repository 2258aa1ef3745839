// Dresses a Node thread as a browser's worker, so that both run the very same engine.

import { parentPort, workerData } from "node:worker_threads";

const port = parentPort!;

class WorkerGlobalScope {
  static [Symbol.hasInstance] = (value: unknown) => value === globalThis;
}

Object.assign(globalThis, {
  WorkerGlobalScope,
  self: globalThis,
  location: new URL(workerData),
  postMessage: (message: unknown) => port.postMessage(message),
});
await import(workerData);
port.on("message", (data) => self.onmessage!({ data } as MessageEvent));
