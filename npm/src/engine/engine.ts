// Hands calls to the engine's thread, one at a time, and replaces a thread that is stuck or dead.

import type { Call, Transport } from "../bots.js";
import { errorOf, failure } from "../status.js";
import type { Order, Report, Thread } from "./protocol.js";

export class Engine implements Transport {
  private thread: Thread | undefined;
  private deliver: (report: Report) => void = () => {};
  private lastInLine: Promise<unknown> = Promise.resolve();
  private startMs = 0;
  private readonly unwanted =
    typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false
      ? new Int32Array(new SharedArrayBuffer(4))
      : undefined;

  constructor(
    private readonly archive: ArrayBuffer,
    private readonly spawn: (listen: (report: Report) => void) => Thread,
  ) {}

  async start(): Promise<void> {
    const began = performance.now();
    this.markUnwanted(false);
    const thread: Thread = this.spawn((report) => {
      if (this.thread !== thread) return;
      if ("failure" in report) void this.discardThread(report.failure);
      else this.deliver(report);
    });
    this.thread = thread;
    const report = await this.ask({ archive: this.archive, unwanted: this.unwanted });
    if ("failure" in report) {
      throw failure("LOAD_FAILED", `the engine cannot start: ${report.failure}`);
    }
    this.startMs = performance.now() - began;
  }

  send(call: Call): Promise<unknown> {
    const answer = this.lastInLine.then(() => this.answer(call));
    this.lastInLine = answer.catch(() => {});
    return answer;
  }

  close(): Promise<void> {
    return this.discardThread("it was closed");
  }

  private async answer({ path, json, deadline, signal }: Call): Promise<unknown> {
    if (!signal.aborted && !this.thread) await this.start();
    signal.throwIfAborted();
    let patience: ReturnType<typeof setTimeout> | undefined;
    // Where the flag cannot be shared, wait for as long as a new thread would take to start.
    const hurry = () => {
      this.markUnwanted(true);
      patience = setTimeout(() => this.discardThread("it was aborted"), this.startMs);
    };
    this.markUnwanted(false);
    signal.addEventListener("abort", hurry);
    const report = await this.ask({ path, json, timeoutMs: deadline - performance.now() });
    signal.removeEventListener("abort", hurry);
    clearTimeout(patience);
    if ("failure" in report) throw failure("INTERNAL", `the engine failed: ${report.failure}`);
    const { reply, error } = JSON.parse(report.answer);
    if (error) throw errorOf(error);
    return reply;
  }

  private ask(order: Order): Promise<Report> {
    return new Promise((resolve) => {
      this.deliver = resolve;
      if (this.thread) this.thread.post(order);
      else resolve({ failure: "its thread has ended" });
    });
  }

  private markUnwanted(isUnwanted: boolean): void {
    if (this.unwanted) Atomics.store(this.unwanted, 0, Number(isUnwanted));
  }

  private async discardThread(why: string): Promise<void> {
    const thread = this.thread;
    this.thread = undefined;
    this.deliver({ failure: why });
    await thread?.end();
  }
}
