// Sends one call to the server, as Connect JSON. The static page has its own file in this one's place.

import { ApiError } from "./api-error.js";
import { setNotice } from "./notice.js";

const TIMEOUT_MS = 20_000;
const PATIENCE_MS = 3000;

/** @type {import("./api.js").Send} */
export async function send(method, request, token, signal) {
  const headers = new Headers({
    "content-type": "application/json",
    "connect-timeout-ms": String(TIMEOUT_MS),
  });
  if (token) headers.set("authorization", `Bearer ${token}`);
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const impatience = setTimeout(setNotice, PATIENCE_MS, "Waiting for the server to answer…");
  let response, reply;
  try {
    // A relative address keeps the page working under a proxy's path prefix.
    response = await fetch(`cardbots.v1.${method}`, {
      method: "POST",
      headers,
      body: JSON.stringify(request),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    reply = await response.json();
  } catch {
    signal?.throwIfAborted();
    const cause = response ? `answered with HTTP ${response.status}` : "cannot be reached";
    throw new ApiError("unavailable", `the server ${cause}`);
  } finally {
    clearTimeout(impatience);
    setNotice("");
  }
  if (!response.ok) throw new ApiError(reply.code, reply.message ?? `HTTP ${response.status}`);
  return reply;
}
