// From a status, as the service words it, to the error that a caller catches.

import * as errors from "./errors.js";
import type { Error as Status } from "./messages.js";

type Kind = readonly [kind: typeof errors.CardbotsError, code: string];

/** By reason. The first entry for a code is what it means when a server gives no reason. */
const KINDS = {
  INVALID_REQUEST: [errors.InputError, "INVALID_ARGUMENT"],
  UNREADABLE: [errors.UnreadableError, "INVALID_ARGUMENT"],
  INVALID_RULES: [errors.RulesError, "INVALID_ARGUMENT"],
  INVALID_VIEW: [errors.ViewError, "INVALID_ARGUMENT"],
  ILLEGAL_MOVE: [errors.IllegalMoveError, "INVALID_ARGUMENT"],
  INVALID_RECORD: [errors.RecordError, "INVALID_ARGUMENT"],
  UNKNOWN_AGENT: [errors.UnknownAgentError, "NOT_FOUND"],
  TOO_LARGE: [errors.TooLargeError, "RESOURCE_EXHAUSTED"],
  OVERLOADED: [errors.OverloadedError, "RESOURCE_EXHAUSTED"],
  UNAUTHENTICATED: [errors.AuthenticationError, "UNAUTHENTICATED"],
  UNAVAILABLE: [errors.UnavailableError, "UNAVAILABLE"],
  DEADLINE_EXCEEDED: [errors.DeadlineError, "DEADLINE_EXCEEDED"],
  INTERNAL: [errors.ServiceError, "INTERNAL"],
  LOAD_FAILED: [errors.LoadError, "UNAVAILABLE"],
  CLOSED: [errors.ClosedError, "CANCELLED"],
} as const satisfies Record<string, Kind>;

export function errorOf(status: Status): errors.CardbotsError {
  const kinds = Object.entries<Kind>(KINDS);
  const [reason, [kind]] = kinds.find(([reason]) => reason === status.reason) ??
    kinds.find(([, [, code]]) => code === status.code) ?? ["", [errors.ServiceError]];
  return new kind({ ...status, reason: status.reason || reason });
}

/** An error that arises on this side of the service. */
export function failure(
  reason: keyof typeof KINDS,
  message: string,
  cause?: unknown,
): errors.CardbotsError {
  const [kind, code] = KINDS[reason];
  return new kind({ code, reason, message }, cause === undefined ? {} : { cause });
}

export function badInput(field: string, cause: string): errors.CardbotsError {
  return errorOf({ code: "INVALID_ARGUMENT", field, message: `${field}: ${cause}` });
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
