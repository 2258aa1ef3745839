// The one interface, over either the engine or a server: methods, timeouts, aborts and closing.

import { reasonOf, throwIfAborted } from "./abort.js";
import type { Methods } from "./methods.js";
import { checkOptions, SIGNAL, TIMEOUT } from "./options.js";
import { badInput, failure, messageOf } from "./status.js";

export interface CallOptions {
  /** Aborting it stops the call, which rejects with the signal's reason or an `AbortError`. */
  signal?: AbortSignal | undefined;
  /** A search returns its best move within this time, any wait included. Default 30,000. */
  timeoutMs?: number | undefined;
}

/** Every call of both services. Requests and replies are the JSON of the HTTP port. */
export interface Bots extends Methods<CallOptions> {
  /** Frees the engine or the connections. Unanswered and later calls get a `ClosedError`. */
  close(): Promise<void>;
}

export interface Call {
  /** Such as "cardbots.v1.BotService/GetMove". */
  path: string;
  json: string;
  /** By `performance.now`. */
  deadline: number;
  /** Aborted once nobody waits for the answer. */
  signal: AbortSignal;
}

export interface Transport {
  send(call: Call): Promise<unknown>;
  close(): Promise<void>;
}

const DEFAULT_TIMEOUT_MS = 30_000;

/** Left to itself, JSON turns NaN into null, which reads as a field that was left out. */
function numbersAsText(_key: string, value: unknown): unknown {
  const isOdd = typeof value === "bigint" || (typeof value === "number" && !isFinite(value));
  return isOdd ? String(value) : value;
}

function jsonOf(request: unknown): string {
  try {
    return JSON.stringify(request, numbersAsText) ?? "null";
  } catch (error) {
    throw badInput("request", `cannot be written as JSON: ${messageOf(error)}`);
  }
}

/** With a method for each of `paths`. */
export function botsOver<Name extends keyof Bots>(
  transport: Transport,
  paths: Record<Name, string>,
): Pick<Bots, Name | "close"> {
  const unanswered = new Set<(reason: unknown) => void>();
  let closing: Promise<void> | undefined;
  const closed = () => failure("CLOSED", "these bots were closed");

  async function call(path: string, request: unknown = {}, options: CallOptions = {}) {
    checkOptions(options, { signal: SIGNAL, timeoutMs: TIMEOUT });
    const { signal } = options;
    const timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    throwIfAborted(signal);
    if (closing) throw closed();
    const json = jsonOf(request);

    const controller = new AbortController();
    let giveUp!: (reason: unknown) => void;
    const givenUp = new Promise<never>((_, reject) => {
      giveUp = (reason) => {
        reject(reason);
        controller.abort();
      };
    });
    const abort = () => giveUp(reasonOf(signal!));
    const expire = () => giveUp(failure("DEADLINE_EXCEEDED", `no answer within ${timeoutMs} ms`));
    const timer = setTimeout(expire, timeoutMs);
    signal?.addEventListener("abort", abort);
    unanswered.add(giveUp);
    try {
      const deadline = performance.now() + timeoutMs;
      const answer = transport.send({ path, json, deadline, signal: controller.signal });
      return await Promise.race([givenUp, answer]);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      unanswered.delete(giveUp);
    }
  }

  const methods = Object.entries<string>(paths).map(([name, at]) => [name, call.bind(null, at)]);
  return {
    ...Object.fromEntries(methods),
    close() {
      for (const giveUp of unanswered) giveUp(closed());
      return (closing ??= transport.close());
    },
  };
}
