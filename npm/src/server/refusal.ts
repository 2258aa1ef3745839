// Reads the status out of a reply that holds no answer.

import Pbf from "pbf";
import type { Error as Status } from "../messages.js";

interface ConnectError {
  code?: unknown;
  message?: unknown;
  details?: { type: string; value: string }[];
}

/** For a reply that a proxy made. */
const REASONS: Record<number, Status> = {
  401: { code: "UNAUTHENTICATED" },
  413: { code: "RESOURCE_EXHAUSTED", reason: "TOO_LARGE" },
  429: { code: "RESOURCE_EXHAUSTED", reason: "OVERLOADED" },
  502: { code: "UNAVAILABLE" },
  503: { code: "UNAVAILABLE" },
  504: { code: "UNAVAILABLE" },
};

export function statusOf(httpStatus: number, body: ConnectError | undefined, root: string): Status {
  if (typeof body?.code !== "string") {
    const message = `${root}/ answered with HTTP ${httpStatus}, and not as cardbots does`;
    return { code: "UNKNOWN", ...REASONS[httpStatus], message };
  }
  const status = { code: body.code.toUpperCase(), message: String(body.message ?? body.code) };
  try {
    for (const { type, value } of body.details ?? []) {
      const detail = new Pbf(Uint8Array.from(atob(value), (byte) => byte.charCodeAt(0)));
      if (type === "google.rpc.ErrorInfo") detail.readFields(readErrorInfo, status);
      if (type === "google.rpc.RetryInfo") detail.readFields(readRetryInfo, status);
    }
  } catch {
    // The code and the message say enough.
  }
  return status;
}

function readErrorInfo(number: number, status: Status, reader: Pbf): void {
  if (number === 1) status.reason = reader.readString();
  if (number !== 3) return;
  const [key, value = ""] = readPair(reader, () => reader.readString());
  if (key === "field") status.field = value;
}

function readRetryInfo(number: number, status: Status, reader: Pbf): void {
  if (number !== 1) return;
  const [seconds = 0, nanos = 0] = readPair(reader, () => reader.readVarint());
  status.retryAfterMs = Math.round(seconds * 1000 + nanos / 1e6);
}

/** Fields 1 and 2 of a map's entry or of a duration. */
function readPair<T>(reader: Pbf, read: () => T): (T | undefined)[] {
  return reader.readMessage((number, pair: T[]) => void (pair[number - 1] = read()), []);
}
