// An engine's thread: it is started by its first message, and answers each later one.

import type { StartRequest, WorkerReply, WorkerRequest } from "../engine/protocol.js";

/** Longer than any search may run. */
const SKIP_MS = 60_000;

/** JSON in and out: `{"reply": ...}`, or `{"error": ...}` as in a batch's results. */
export type Answer = (path: string, json: string, timeoutMs: number) => string;

/** A busy thread reads no messages, but every search watches the clock. */
function skipClockAheadWhile(abortFlag: Int32Array): void {
  const now = performance.now.bind(performance);
  let skips = 0;
  performance.now = () => now() + (skips += Atomics.load(abortFlag, 0)) * SKIP_MS;
}

export function serve(start: (request: StartRequest) => Promise<Answer>): void {
  let answer: Answer;

  async function handle(request: WorkerRequest): Promise<string> {
    if ("path" in request) return answer(request.path, request.json, request.timeoutMs);
    if (request.abortFlag) skipClockAheadWhile(request.abortFlag);
    answer = await start(request);
    return "";
  }

  self.onmessage = async ({ data }: MessageEvent<WorkerRequest>) => {
    const reply: WorkerReply = await handle(data).then(
      (answer) => ({ answer }),
      (error: unknown) => ({ failure: String(error) }),
    );
    self.postMessage(reply);
  };
}
