// Calls that fail in front of a person: ask for a token, or say what went wrong and offer a retry.

import { ApiError } from "./api-error.js";
import { call, credentials } from "./api.js";
import { byId, nextEvent } from "./dom.js";

const ASK_AGAIN_MS = 3000;
const AWAY = ["unavailable", "deadline_exceeded"];

const dialog = /** @type {HTMLDialogElement} */ (byId("sign-in"));
const field = /** @type {HTMLInputElement} */ (byId("token"));

async function signIn() {
  byId("sign-in-note").textContent = credentials.token
    ? "That token was refused."
    : "Ask whoever runs it. This page does not store it.";
  dialog.showModal();
  await nextEvent(dialog, "close");
  if (field.validity.valid) credentials.token = field.value.trim();
  field.value = "";
}

/** Like `call`, but it asks for a token if the server wants one. @type {import("./api.js").Call} */
export async function callSignedIn(method, request, signal) {
  for (;;) {
    try {
      return await call(method, request, signal);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "unauthenticated")) throw error;
      await signIn();
    }
  }
}

/**
 * Wait for the person to ask again. A server that is away is also asked unbidden.
 * @param {ApiError} error @param {AbortSignal} [signal]
 */
async function pauseFor({ code, message }, signal) {
  const text = `Paused: ${message}.`;
  if (byId("trouble").hidden || byId("trouble-text").textContent !== text) {
    byId("trouble-text").textContent = text;
    byId("trouble").hidden = false;
    byId("retry").focus();
  }
  const timer = setTimeout(() => AWAY.includes(code) && byId("retry").click(), ASK_AGAIN_MS);
  const click = await nextEvent(byId("retry"), "click", signal).finally(() => clearTimeout(timer));
  // Through the page's own tries the message stays, or it would blink.
  if (click.isTrusted) byId("trouble").hidden = true;
}

/** Like `callSignedIn`, but it never gives up. @type {import("./api.js").Call} */
export async function callUntilAnswered(method, request, signal) {
  try {
    for (;;) {
      try {
        return await callSignedIn(method, request, signal);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        await pauseFor(error, signal);
      }
    }
  } finally {
    byId("trouble").hidden = true;
  }
}
