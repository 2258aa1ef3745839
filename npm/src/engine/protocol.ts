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

/** `answer` is that of `Embedded.call`, or empty after a start. A failure ends the thread's use. */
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

export interface Platform {
  /** The package's own. It throws if a bundle has lost track of them. */
  findFiles(): Files;
  /** As a page's `navigator` has it. */
  maxTouchPoints?: number | undefined;
  /** Makes an address absolute. */
  locate(address: string | URL): URL;
  fetch(url: URL, signal: AbortSignal | undefined): Promise<Response>;
  spawn(workerUrl: URL, listen: (message: WorkerReply) => void): Thread;
}
