// The C library as WebAssembly. A clock is all that it needs from outside.

import type { Error as Status, GetMoveResponse } from "../messages.js";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): number;
  cardbots_get_move_within(request: number, mostMs: number): number;
  cardbots_free(text: number): void;
}

/** It takes a request in UTF-8. */
export type GetMove = (request: Uint8Array, mostMs: number) => GetMoveResponse | Status;

const WALL_CLOCK = 0;

/** Only in Node, where streams would take 5 MB more. See node-worker.ts. */
declare const gunzipSync:
  | ((archive: ArrayBuffer, size: number) => Uint8Array<ArrayBuffer>)
  | undefined;

async function gunzip(archive: ArrayBuffer): Promise<Uint8Array<ArrayBuffer>> {
  const size = new DataView(archive).getUint32(archive.byteLength - 4, true);
  if (typeof gunzipSync === "function") return gunzipSync(archive, size);
  const { readable, writable } = new DecompressionStream("gzip");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const bytes = new Uint8Array(size);
  // The reader is told of any failure too.
  Promise.all([writer.write(new Uint8Array(archive)), writer.close()]).catch(() => {});
  for (let part, at = 0; !(part = await reader.read()).done; at += part.value.length) {
    bytes.set(part.value, at);
  }
  return bytes;
}

export async function openLibrary(archive: ArrayBuffer): Promise<GetMove> {
  const { instance } = await WebAssembly.instantiate(await gunzip(archive), {
    env: { emscripten_notify_memory_growth() {} },
    wasi_snapshot_preview1: {
      clock_time_get(clock: number, _precision: bigint, at: number) {
        const ms = clock === WALL_CLOCK ? Date.now() : performance.now();
        new DataView(library.memory.buffer).setBigUint64(at, BigInt(Math.round(ms * 1e6)), true);
        return 0;
      },
    },
  });
  const library = instance.exports as unknown as Exports;
  library._initialize();
  // Memory that grows gets a new buffer.
  const memoryFrom = (at: number) => new Uint8Array(library.memory.buffer, at);
  const decoder = new TextDecoder();

  return (request, mostMs) => {
    const given = library.malloc(request.length + 1);
    if (!given) throw new Error("it ran out of memory");
    memoryFrom(given).set(request);
    memoryFrom(given)[request.length] = 0;
    const answer = library.cardbots_get_move_within(given, mostMs);
    const bytes = memoryFrom(answer);
    const text = decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    library.cardbots_free(answer);
    library.cardbots_free(given);
    return JSON.parse(text);
  };
}
