// How a browser fetches an engine and runs it.

import type { Platform } from "./protocol.js";

export const browser = (): Platform => ({
  findFiles: (edition) => edition.besideThisScript(),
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
