// The errors of the service, by the names that its Python client gives them.

import type * as messages from "./messages.js";

/** Every call that fails, unless it was aborted, rejects with one of these. */
export class CardbotsError extends Error {
  override name = "CardbotsError";
  /** The name of a gRPC status code, such as "INVALID_ARGUMENT". */
  readonly code: string;
  /** The kind of error, such as "INVALID_VIEW". */
  readonly reason: string;
  /** The field at fault, such as "whist.hand[1]", or "". */
  readonly field: string;
  /** Present if the server was full: ask again after this long. */
  readonly retryAfterMs?: number;

  constructor(status: messages.Error, options?: { cause?: unknown }) {
    super(status.message, options);
    this.code = status.code ?? "UNKNOWN";
    this.reason = status.reason ?? "";
    this.field = status.field ?? "";
    if (status.retryAfterMs !== undefined) this.retryAfterMs = status.retryAfterMs;
  }
}

/** The request is impossible or incomplete. */
export class InputError extends CardbotsError {
  override name = "InputError";
}

/** Text names no card, suit or move. */
export class UnreadableError extends InputError {
  override name = "UnreadableError";
}

/** An option is out of range, or impossible with the others. */
export class RulesError extends InputError {
  override name = "RulesError";
}

/** No game could show this view, or it is incomplete. */
export class ViewError extends InputError {
  override name = "ViewError";
}

/** The message states the rule that the move breaks. */
export class IllegalMoveError extends InputError {
  override name = "IllegalMoveError";
}

/** A record is damaged. */
export class RecordError extends InputError {
  override name = "RecordError";
}

/** The message lists the agents that exist. */
export class UnknownAgentError extends CardbotsError {
  override name = "UnknownAgentError";
}

/** A call failed for a reason other than what it asked. */
export class ServiceError extends CardbotsError {
  override name = "ServiceError";
}

/** The request is larger than the service accepts. */
export class TooLargeError extends ServiceError {
  override name = "TooLargeError";
}

/** The server is full. */
export class OverloadedError extends ServiceError {
  override name = "OverloadedError";
}

/** The server wants a bearer token, and got none that it knows. */
export class AuthenticationError extends ServiceError {
  override name = "AuthenticationError";
}

/** The server cannot be reached, or is shutting down. */
export class UnavailableError extends ServiceError {
  override name = "UnavailableError";
}

/** No answer came within the call's `timeoutMs`. */
export class DeadlineError extends ServiceError {
  override name = "DeadlineError";
}

/** The engine cannot be fetched, or cannot run here. */
export class LoadError extends ServiceError {
  override name = "LoadError";
}

/** `close` was called before the answer came. */
export class ClosedError extends ServiceError {
  override name = "ClosedError";
}
