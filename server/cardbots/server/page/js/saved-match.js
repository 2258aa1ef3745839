// The one match that the browser keeps. Only one tab plays it at a time.

import { load, save } from "./storage.js";

/** @import {SavedMatch} from "./storage.js" */

const tabs = new BroadcastChannel("cardbots");
/** @type {SavedMatch | undefined} For a browser that stores nothing. */
let unstored;

/** The unfinished match, or the one just finished. */
export const savedMatch = () => unstored ?? load().match;

/** @param {SavedMatch | undefined} match */
export function saveMatch(match) {
  unstored = save({ match }) ? undefined : match;
}

/** Tell the other tabs to stop playing. */
export const claimMatch = () => tabs.postMessage("claimed");

/** @param {() => void} stop */
export const onMatchClaimed = (stop) => tabs.addEventListener("message", stop);
