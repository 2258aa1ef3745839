// In the static page, this stands in for js/transport.js: the npm package answers every call.

import { CardbotsError, load } from "../engine/browser.js";
import { ApiError } from "./api-error.js";
import { setNotice } from "./notice.js";
import { saveForOffline } from "./save-offline.js";

/** How long each stage may go without progress. A slow phone takes a while to start the engine. */
const STALL_MS = { downloading: 15_000, starting: 120_000 };

/** @type {ReturnType<typeof load> | undefined} */
let loading;
let hasFailed = false;
// Plain HTTP has no service workers.
const workers = navigator.serviceWorker;
const workerAtTheStart = workers?.controller;

async function start() {
  // A newer release has taken the place of this page's files, so only its own page can load them.
  if (hasFailed && workerAtTheStart && workers.controller !== workerAtTheStart) location.reload();
  const stall = new AbortController();
  let timer;
  /** @param {import("../engine/browser.js").Progress} progress */
  function onProgress({ stage, loaded, total }) {
    if (stage === "downloading") setNotice("Fetching the bots…", loaded / total);
    else setNotice("Waking the bots…");
    clearTimeout(timer);
    if (stage !== "ready") timer = setTimeout(() => stall.abort(), STALL_MS[stage]);
  }
  try {
    const bots = await load({ onProgress, signal: stall.signal });
    // Only now, so that it finds the engine in the browser's cache.
    if (workers) saveForOffline(workers);
    return bots;
  } catch (error) {
    loading = undefined;
    hasFailed = true;
    throw stall.signal.aborted ? new ApiError("internal", "the bots have stopped loading") : error;
  } finally {
    clearTimeout(timer);
    setNotice("");
  }
}

/** @type {import("./api.js").Send} */
export async function send(method, request, _token, signal) {
  const name = method.replace(/.*\/(.)/, (_, initial) => initial.toLowerCase());
  try {
    const bots = await (loading ??= start());
    return await bots[name](request, { signal });
  } catch (error) {
    if (!(error instanceof CardbotsError)) throw error;
    // A failed download is not repeated unasked, as it is large.
    const code = error.reason === "LOAD_FAILED" ? "internal" : error.code.toLowerCase();
    throw new ApiError(code, error.message);
  }
}
