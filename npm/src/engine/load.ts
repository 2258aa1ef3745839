// Fetches the engine and starts it.

import { throwIfAborted } from "../abort.js";
import { botsOver, type Bots } from "../bots.js";
import { CardbotsError } from "../errors.js";
import { ENGINE_BYTES, ENGINE_CHECKSUM } from "../generated/engine.js";
import { checkOptions, SIGNAL, type Check } from "../options.js";
import { failure, messageOf } from "../status.js";
import { Engine } from "./engine.js";
import type { Files, Platform } from "./protocol.js";

export interface Progress {
  /** "starting" comes once every byte has, and is followed by "ready". */
  stage: "downloading" | "starting" | "ready";
  /** In bytes. */
  loaded: number;
  total: number;
}

export interface LoadOptions {
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Aborting it stops the loading. It has no effect afterwards. */
  signal?: AbortSignal | undefined;
  /** Where you put the package's `engine.bin`, if your bundler does not carry it along. */
  engineUrl?: string | URL | undefined;
  /** The same for `worker.js`. In a browser it must come from the page's own origin. */
  workerUrl?: string | URL | undefined;
}

const ADDRESS: Check = ["a URL", (value) => typeof value === "string" || value instanceof URL];

export async function loadOn(platform: Platform, options: LoadOptions): Promise<Bots> {
  checkOptions(options, {
    onProgress: ["a function", (value) => typeof value === "function"],
    signal: SIGNAL,
    engineUrl: ADDRESS,
    workerUrl: ADDRESS,
  });
  const { signal, onProgress } = options;
  const report = (stage: Progress["stage"], loaded = ENGINE_BYTES) =>
    onProgress?.({ stage, loaded, total: ENGINE_BYTES });
  let engine: Engine | undefined;
  const abort = () => engine?.close();
  signal?.addEventListener("abort", abort);
  try {
    throwIfAborted(signal);
    if (typeof WebAssembly === "undefined") throw new Error("there is no WebAssembly here");
    const { engineUrl, workerUrl } = filesFor(platform, options);
    report("downloading", 0);
    const archive = await download(platform, engineUrl, signal, (n) => report("downloading", n));
    report("starting");
    throwIfAborted(signal);
    engine = new Engine(archive, platform.maxTouchPoints, (listen) => platform.spawn(workerUrl, listen));
    await engine.start();
    report("ready");
    return botsOver(engine);
  } catch (error) {
    await engine?.close();
    throwIfAborted(signal);
    if (error instanceof CardbotsError) throw error;
    throw failure("LOAD_FAILED", `the engine cannot be loaded: ${messageOf(error)}`, error);
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}

function filesFor(platform: Platform, { engineUrl, workerUrl }: LoadOptions): Files {
  let found: Files;
  try {
    found = platform.findFiles();
  } catch (cause) {
    if (!engineUrl) {
      const advice = "copy it and worker.js from the package to one folder, and set engineUrl";
      throw new Error(`this bundle cannot find engine.bin; ${advice}`, { cause });
    }
    const given = platform.locate(engineUrl);
    found = { engineUrl: given, workerUrl: new URL("worker.js", given) };
  }
  return {
    engineUrl: platform.locate(engineUrl ?? found.engineUrl),
    workerUrl: platform.locate(workerUrl ?? found.workerUrl),
  };
}

async function download(
  platform: Platform,
  url: URL,
  signal: AbortSignal | undefined,
  report: (loaded: number) => void,
): Promise<ArrayBuffer> {
  const response = await platform.fetch(url, signal).catch((cause: unknown) => {
    throw new Error(`${url} cannot be fetched (${messageOf(cause)})`, { cause });
  });
  if (!response.ok || !response.body) throw new Error(`${url} gave HTTP ${response.status}`);
  const archive = new Uint8Array(ENGINE_BYTES);
  const reader = response.body.getReader();
  let loaded = 0;
  for (let part; !(part = await reader.read()).done; ) {
    if (loaded + part.value.length > ENGINE_BYTES) return reader.cancel().then(() => wrong(url));
    archive.set(part.value, loaded);
    report((loaded += part.value.length));
  }
  // A host may answer with its home page, or a cache with another release's engine.
  const checksum = new DataView(archive.buffer).getUint32(ENGINE_BYTES - 4, true);
  return loaded === ENGINE_BYTES && checksum === ENGINE_CHECKSUM ? archive.buffer : wrong(url);
}

function wrong(url: URL): never {
  throw new Error(`${url} is not this release's engine.bin; set engineUrl to where it is`);
}
