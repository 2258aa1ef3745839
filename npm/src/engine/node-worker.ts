// Dresses a Node thread as a browser's worker, so that both run the very same engine.

/** It is text so that an app's bundler neither leaves it behind nor rewrites its `import`. */
export const NODE_WORKER = `
const { parentPort, workerData } = require("node:worker_threads");

Object.assign(globalThis, {
  WorkerGlobalScope: { [Symbol.hasInstance]: (value) => value === globalThis },
  self: globalThis,
  location: new URL(workerData),
  postMessage: (message) => parentPort.postMessage(message),
  gunzipSync: (bytes, chunkSize) => require("node:zlib").gunzipSync(bytes, { chunkSize }),
});
import(workerData).then(() => parentPort.on("message", (data) => self.onmessage({ data })));
`;
