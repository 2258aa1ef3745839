// Has the browser store the static page, and tells the person when it will open offline.

import { byId, nextEvent } from "./dom.js";

/** @param {ServiceWorkerContainer} workers */
async function isSaved(workers) {
  const registration = await workers.register("offline.js");
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await nextEvent(worker, "statechange");
  }
  return Boolean(registration.active);
}

/** @param {ServiceWorkerContainer} workers */
export async function saveForOffline(workers) {
  const note = byId("offline");
  note.textContent = "Saving the page for offline play…";
  const isReady = await isSaved(workers).catch((error) => console.warn(error));
  note.textContent = isReady
    ? "Ready to play offline."
    : "Not saved for offline play. Your next visit will try again.";
}
