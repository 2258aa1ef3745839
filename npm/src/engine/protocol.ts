// What passes between a caller's thread and the engine's. Each request gets one reply.

export interface StartRequest {
  archive: ArrayBuffer;
  /** Raised while nobody wants the answer that is being worked on. Only some pages can share it. */
  abortFlag: Int32Array | undefined;
  maxTouchPoints: number | undefined;
}

export interface CallRequest {
  path: string;
  json: string;
  timeoutMs: number;
}

export type WorkerRequest = StartRequest | CallRequest;

/** `answer` holds a `reply` or an `error`, or is empty after a start. A failure ends the thread. */
export type WorkerReply = { answer: string } | { failure: string };

/** A browser's worker or Node's. */
export interface Thread {
  post(request: WorkerRequest): void;
  end(): Promise<void>;
}

export interface Files {
  engineUrl: URL;
  workerUrl: URL;
}

/** The full engine or the lite one. */
export interface Edition<Name extends string = string> {
  /** By each method that it has. */
  paths: Record<Name, string>;
  engineName: string;
  workerName: string;
  /** The engine's size, and its last bytes, which hold its compressor's checksum. */
  stamp: { bytes: number; ending: readonly number[] };
  /**
   * Bundlers, and the tools that pick a deployment's files, carry a file along only if they see
   * `new URL("./its-name", import.meta.url)`.
   */
  besideThisScript(): Files;
}

export interface Platform {
  /** The package's own. It throws if a bundle has lost track of them. */
  findFiles(edition: Edition): Files;
  /** As a page's `navigator` has it. */
  maxTouchPoints?: number | undefined;
  /** Makes an address absolute. */
  locate(address: string | URL): URL;
  fetch(url: URL, signal: AbortSignal | undefined): Promise<Response | Uint8Array>;
  spawn(workerUrl: URL, listen: (message: WorkerReply) => void): Thread;
}
