// What passes between a caller's thread and the engine's. Each order gets one report.

export interface Start {
  archive: ArrayBuffer;
  /** Raised while nobody wants the answer that is being worked on. Only some pages can share it. */
  unwanted: Int32Array | undefined;
}

export interface Question {
  path: string;
  json: string;
  timeoutMs: number;
}

export type Order = Start | Question;

/** `answer` is that of `Embedded.call`, or empty after a start. A failure ends the thread's use. */
export type Report = { answer: string } | { failure: string };

/** A browser's worker or Node's. */
export interface Thread {
  post(order: Order): void;
  end(): Promise<void>;
}

export interface Platform {
  engineUrl: URL;
  workerUrl: URL;
  /** Makes an address absolute. */
  locate(address: string | URL): URL;
  fetch(url: URL, signal: AbortSignal | undefined): Promise<Response>;
  spawn(workerUrl: URL, listen: (report: Report) => void): Thread;
}
