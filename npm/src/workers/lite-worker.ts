// The lite engine's thread: the C library, with a default server's batches and deadlines.

import type { Error as Status, MoveResult } from "../messages.js";
import { MOVE_PATHS } from "../methods.js";
import { openLibrary, type GetMove } from "./library.js";
import { serve } from "./serve.js";

const MOST_BYTES = 2 ** 20;
const MOST_IN_A_BATCH = 256;
const LONGEST_CALL_MS = 10_000;
const SHORTEST_SEARCH_MS = 0.5;
const TOO_LARGE: Status = {
  code: "RESOURCE_EXHAUSTED",
  reason: "TOO_LARGE",
  message: `the request is larger than ${MOST_BYTES} bytes`,
};
const OUT_OF_TIME: Status = {
  code: "DEADLINE_EXCEEDED",
  reason: "DEADLINE_EXCEEDED",
  message: "the call's time ran out before this item's turn",
};

const encode = (text: string) => new TextEncoder().encode(text);

/** Some of the timeout is kept back, as a busy device wakes threads late. */
const timeToThink = (timeoutMs: number) =>
  Math.min(timeoutMs - 10 - Math.min(0.15 * timeoutMs, 250), LONGEST_CALL_MS);

function badBatch(field: string, cause: string): { error: Status } {
  const message = field ? `${field}: ${cause}` : cause;
  return { error: { code: "INVALID_ARGUMENT", reason: "INVALID_REQUEST", field, message } };
}

function oneMove(getMove: GetMove, request: Uint8Array, mostMs: number): MoveResult {
  const answer = getMove(request, Math.max(mostMs, SHORTEST_SEARCH_MS));
  if ("message" in answer) return { error: { ...answer, code: answer.code?.toUpperCase() } };
  return { response: answer as MoveResult["response"] };
}

function batch(getMove: GetMove, given: unknown, mostMs: number) {
  if (typeof given !== "object" || !given || Array.isArray(given)) {
    return badBatch("request", "must be an object that holds requests");
  }
  const { requests: listed, ...others } = given as { requests?: unknown };
  const [requests, [unknown]] = [listed ?? [], Object.keys(others)];
  if (unknown !== undefined) {
    return badBatch("", `unknown field "${unknown.slice(0, 40)}"; the fields are requests`);
  }
  if (!Array.isArray(requests) || requests.length > MOST_IN_A_BATCH) {
    return badBatch("requests", `must be a list of at most ${MOST_IN_A_BATCH} items`);
  }
  const answerBy = performance.now() + mostMs;
  const results = requests.map((request, index): MoveResult => {
    const msLeft = answerBy - performance.now();
    if (index && msLeft <= 0) return { error: OUT_OF_TIME };
    return oneMove(getMove, encode(JSON.stringify(request)), msLeft / (requests.length - index));
  });
  return { reply: results.length ? { results } : {} };
}

function answer(getMove: GetMove, path: string, json: string, timeoutMs: number) {
  const [request, mostMs] = [encode(json), timeToThink(timeoutMs)];
  if (request.length > MOST_BYTES) return { error: TOO_LARGE };
  if (path === MOVE_PATHS.getMoves) return batch(getMove, JSON.parse(json), mostMs);
  const { response, error } = oneMove(getMove, request, mostMs);
  return { reply: response, error };
}

serve(async ({ archive }) => {
  const getMove = await openLibrary(archive);
  return (...call) => JSON.stringify(answer(getMove, ...call));
});
