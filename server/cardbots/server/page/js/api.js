// Calls to the service. It keeps no state, so any call may be repeated.

import { ApiError } from "./api-error.js";
import { sleep } from "./pace.js";
import { send } from "./transport.js";

const RETRY_DELAYS_MS = [200, 800];
const PASSING_FAULTS = ["unavailable", "resource_exhausted"];

/** The bearer token is never stored, so a reload asks for it again. */
export const credentials = { token: "" };

/**
 * A method is named like "BotService/GetMove".
 * @typedef {(method: string, request: object, signal?: AbortSignal) => Promise<any>} Call
 * @typedef {(method: string, request: object, token: string, signal?: AbortSignal) => Promise<any>} Send
 */

/** Make a call, and repeat it if the server is busy or away for a moment. @type {Call} */
export async function call(method, request, signal) {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await send(method, request, credentials.token, signal);
    } catch (error) {
      if (!(error instanceof ApiError && PASSING_FAULTS.includes(error.code))) throw error;
      await sleep(delay, signal);
    }
  }
  return send(method, request, credentials.token, signal);
}
