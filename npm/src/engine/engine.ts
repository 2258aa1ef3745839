// Hands calls to the engine's thread, one at a time, and replaces a thread that is stuck or dead.

import type { Call, Transport } from "../bots.js";
import { errorOf, failure } from "../status.js";
import type { WorkerRequest, WorkerReply, Thread } from "./protocol.js";

export class Engine implements Transport {
  private thread: Thread | undefined;
  private deliver: (message: WorkerReply) => void = () => {};
  private queue: Promise<unknown> = Promise.resolve();
  private startMs = 0;
  private readonly abortFlag =
    typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false
      ? new Int32Array(new SharedArrayBuffer(4))
      : undefined;

  constructor(
    private readonly archive: ArrayBuffer,
    private readonly maxTouchPoints: number | undefined,
    private readonly spawn: (listen: (message: WorkerReply) => void) => Thread,
  ) {}

  async start(): Promise<void> {
    const began = performance.now();
    this.setAbortFlag(false);
    const thread: Thread = this.spawn((message) => {
      if (this.thread !== thread) return;
      if ("failure" in message) void this.discardThread(message.failure);
      else this.deliver(message);
    });
    this.thread = thread;
    const { archive, abortFlag, maxTouchPoints } = this;
    const message = await this.ask({ archive, abortFlag, maxTouchPoints });
    if ("failure" in message) {
      throw failure("LOAD_FAILED", `the engine cannot start: ${message.failure}`);
    }
    this.startMs = performance.now() - began;
  }

  send(call: Call): Promise<unknown> {
    const answer = this.queue.then(() => this.answer(call));
    this.queue = answer.catch(() => {});
    return answer;
  }

  close(): Promise<void> {
    return this.discardThread("it was closed");
  }

  private async answer({ path, json, deadline, signal }: Call): Promise<unknown> {
    if (!signal.aborted && !this.thread) await this.start();
    signal.throwIfAborted();
    let restartTimer: ReturnType<typeof setTimeout> | undefined;
    // Where the flag cannot be shared, wait for as long as a new thread would take to start.
    const onAbort = () => {
      this.setAbortFlag(true);
      restartTimer = setTimeout(() => this.discardThread("it was aborted"), this.startMs);
    };
    this.setAbortFlag(false);
    signal.addEventListener("abort", onAbort);
    const message = await this.ask({ path, json, timeoutMs: deadline - performance.now() });
    signal.removeEventListener("abort", onAbort);
    clearTimeout(restartTimer);
    if ("failure" in message) throw failure("INTERNAL", `the engine failed: ${message.failure}`);
    const { reply, error } = JSON.parse(message.answer);
    if (error) throw errorOf(error);
    return reply;
  }

  private ask(request: WorkerRequest): Promise<WorkerReply> {
    return new Promise((resolve) => {
      this.deliver = resolve;
      if (this.thread) this.thread.post(request);
      else resolve({ failure: "its thread has ended" });
    });
  }

  private setAbortFlag(isAborted: boolean): void {
    if (this.abortFlag) Atomics.store(this.abortFlag, 0, Number(isAborted));
  }

  private async discardThread(why: string): Promise<void> {
    const thread = this.thread;
    this.thread = undefined;
    this.deliver({ failure: why });
    await thread?.end();
  }
}
