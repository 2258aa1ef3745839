// Calls a server's HTTP port, as Connect JSON. It needs only `fetch`, so it runs in React Native.

import { botsOver, type Bots, type Call } from "../bots.js";
import { CardbotsError, OverloadedError, UnavailableError } from "../errors.js";
import { PATHS } from "../methods.js";
import { checkOptions } from "../options.js";
import { badInput, errorOf, failure } from "../status.js";
import { statusOf } from "./refusal.js";

export interface ConnectOptions {
  /** A bearer token, for a server that wants one. */
  token?: string | undefined;
  /** How often a call is sent again if the server is full or away. Default 3. */
  retries?: number | undefined;
}

const DEFAULT_RETRIES = 3;
const FIRST_PAUSE_MS = 100;

/** The bots of the server at `url`. Nothing is sent until the first call. */
export function connect(url: string | URL, options: ConnectOptions = {}): Bots {
  checkOptions(options, {
    token: ["text with no spaces", (text) => typeof text === "string" && /^[!-~]*$/.test(text)],
    retries: ["a whole number from 0", (count) => Number.isInteger(count) && count >= 0],
  });
  const root = rootOf(url);
  const retries = options.retries ?? DEFAULT_RETRIES;

  async function send(call: Call): Promise<unknown> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await post(root, call, options.token);
      } catch (error) {
        const mayPass = error instanceof UnavailableError || error instanceof OverloadedError;
        if (!mayPass || attempt === retries || call.signal.aborted) throw error;
        const backoff = FIRST_PAUSE_MS * 2 ** attempt * (0.5 + Math.random());
        const pauseMs = Math.max(backoff, (error as CardbotsError).retryAfterMs ?? 0);
        if (performance.now() + pauseMs >= call.deadline) throw error;
        await pause(pauseMs, call.signal);
      }
    }
  }

  return botsOver({ send, close: async () => {} }, PATHS);
}

function rootOf(url: string | URL): string {
  const text = String(url);
  const isPath = /^[./]/.test(text) && typeof location !== "undefined";
  if (!(isPath || /^https?:\/\/[^\s/]/i.test(text)) || /[?#]/.test(text)) {
    throw badInput("url", `must be a server's root, such as "http://127.0.0.1:8080", not "${text}"`);
  }
  return text.replace(/\/+$/, "");
}

async function post(root: string, call: Call, token: string | undefined): Promise<unknown> {
  const timeLeftMs = Math.max(1, Math.floor(call.deadline - performance.now()));
  const headers = {
    "content-type": "application/json",
    "connect-timeout-ms": String(timeLeftMs),
    ...(token ? { authorization: `Bearer ${token}` } : {}),
  };
  let response: Response, text: string;
  try {
    const request = { method: "POST", headers, body: call.json, signal: call.signal };
    response = await fetch(`${root}/${call.path}`, request);
    text = await response.text();
  } catch (error) {
    // A browser does not tell a script which of the two it was.
    const orOrigin = typeof location === "undefined" ? "" : ", or does not allow this origin";
    throw failure("UNAVAILABLE", `${root}/ cannot be reached${orOrigin}`, error);
  }
  const body = objectIn(text);
  if (response.ok && body) return body;
  throw errorOf(statusOf(response.status, body, root));
}

function objectIn(text: string): object | undefined {
  try {
    const parsed: unknown = JSON.parse(text);
    return typeof parsed === "object" && parsed ? parsed : undefined;
  } catch {
    return undefined;
  }
}

function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    signal.addEventListener("abort", end);
  });
}
