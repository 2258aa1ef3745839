// Calls to the service, as Connect JSON. The service keeps no state, so any call may be repeated.

import { sleep } from "./pace.js";

const TIMEOUT_MS = 20_000;
const RETRY_DELAYS_MS = [200, 800];
const PASSING_FAULTS = ["unavailable", "resource_exhausted"];

export class ApiError extends Error {
  /** @param {string} code A Connect code, such as "invalid_argument". @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** The bearer token is never stored, so a reload asks for it again. */
export const credentials = { token: "" };

/**
 * @typedef {(method: string, request: object, signal?: AbortSignal) => Promise<any>} Call
 * A method is named like "BotService/GetMove".
 */

/** @type {Call} */
async function post(method, request, signal) {
  const headers = new Headers({
    "content-type": "application/json",
    "connect-timeout-ms": String(TIMEOUT_MS),
  });
  if (credentials.token) headers.set("authorization", `Bearer ${credentials.token}`);
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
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
  }
  if (!response.ok) throw new ApiError(reply.code, reply.message ?? `HTTP ${response.status}`);
  return reply;
}

/** Make a call, and repeat it if the server is busy or away for a moment. @type {Call} */
export async function call(method, request, signal) {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await post(method, request, signal);
    } catch (error) {
      if (!(error instanceof ApiError && PASSING_FAULTS.includes(error.code))) throw error;
      await sleep(delay, signal);
    }
  }
  return post(method, request, signal);
}
