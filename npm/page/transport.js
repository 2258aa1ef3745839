// In the static page, this stands in for js/transport.js: the npm package answers every call.

import { CardbotsError, load } from "../engine/browser.js";
import { ApiError } from "./api-error.js";
import { setNotice } from "./notice.js";

/** @type {ReturnType<typeof load> | undefined} */
let loading;

/** @param {import("../engine/browser.js").Progress} progress */
function showProgress({ stage, loaded, total }) {
  if (stage === "downloading") setNotice("Fetching the bots…", loaded / total);
  else setNotice("Waking the bots…");
}

async function start() {
  try {
    const bots = await load({ onProgress: showProgress });
    // Only now, so that it finds the engine in the browser's cache. Plain HTTP has no such workers.
    navigator.serviceWorker?.register("offline.js").catch((error) => {
      console.warn("The page plays, but will not open offline.", error);
    });
    return bots;
  } catch (error) {
    loading = undefined;
    throw error;
  } finally {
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
