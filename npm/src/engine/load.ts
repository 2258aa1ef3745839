// Fetches the engine and starts it.

import { throwIfAborted } from "../abort.js";
import { botsOver, type Bots } from "../bots.js";
import { CardbotsError } from "../errors.js";
import { checkOptions, SIGNAL, type Check } from "../options.js";
import { failure, messageOf } from "../status.js";
import { Engine } from "./engine.js";
import type { Edition, Files, Platform } from "./protocol.js";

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
  /** Where you put `engine.bin` or `lite.bin`, if your bundler does not carry it along. */
  engineUrl?: string | URL | undefined;
  /** The same for `worker.js` or `lite-worker.js`. It must come from the page's own origin. */
  workerUrl?: string | URL | undefined;
}

const ADDRESS: Check = ["a URL", (value) => typeof value === "string" || value instanceof URL];

export async function loadOn<Name extends keyof Bots>(
  platform: Platform,
  edition: Edition<Name>,
  options: LoadOptions,
): Promise<Pick<Bots, Name | "close">> {
  checkOptions(options, {
    onProgress: ["a function", (value) => typeof value === "function"],
    signal: SIGNAL,
    engineUrl: ADDRESS,
    workerUrl: ADDRESS,
  });
  const { signal, onProgress } = options;
  const total = edition.stamp.bytes;
  const report = (stage: Progress["stage"], loaded = total) =>
    onProgress?.({ stage, loaded, total });
  let engine: Engine | undefined;
  const abort = () => engine?.close();
  signal?.addEventListener("abort", abort);
  try {
    throwIfAborted(signal);
    if (typeof WebAssembly === "undefined") throw new Error("there is no WebAssembly here");
    const { engineUrl, workerUrl } = filesFor(platform, edition, options);
    report("downloading", 0);
    const parts = download(platform, engineUrl, signal);
    const archive = await gather(parts, edition, (loaded) => report("downloading", loaded));
    if (!archive) {
      const cause = `is not this release's ${edition.engineName}; set engineUrl to where it is`;
      throw new Error(`${engineUrl} ${cause}`);
    }
    report("starting");
    throwIfAborted(signal);
    engine = new Engine(archive, platform.maxTouchPoints, platform.spawn.bind(null, workerUrl));
    await engine.start();
    report("ready");
    return botsOver(engine, edition.paths);
  } catch (error) {
    await engine?.close();
    throwIfAborted(signal);
    if (error instanceof CardbotsError) throw error;
    throw failure("LOAD_FAILED", `the engine cannot be loaded: ${messageOf(error)}`, error);
  } finally {
    signal?.removeEventListener("abort", abort);
  }
}

function filesFor(platform: Platform, edition: Edition, options: LoadOptions): Files {
  const { engineUrl, workerUrl } = options;
  const { engineName, workerName } = edition;
  let found: Files;
  try {
    found = platform.findFiles(edition);
  } catch (cause) {
    if (!engineUrl) {
      const advice = `copy it and ${workerName} from the package to one folder, and set engineUrl`;
      throw new Error(`this bundle cannot find ${engineName}; ${advice}`, { cause });
    }
    const given = platform.locate(engineUrl);
    found = { engineUrl: given, workerUrl: new URL(workerName, given) };
  }
  return {
    engineUrl: platform.locate(engineUrl ?? found.engineUrl),
    workerUrl: platform.locate(workerUrl ?? found.workerUrl),
  };
}

async function* download(
  platform: Platform,
  url: URL,
  signal: AbortSignal | undefined,
): AsyncGenerator<Uint8Array, void, void> {
  const response = await platform.fetch(url, signal).catch((cause: unknown) => {
    throw new Error(`${url} cannot be fetched (${messageOf(cause)})`, { cause });
  });
  if (!("status" in response)) return yield response;
  if (!response.ok || !response.body) throw new Error(`${url} gave HTTP ${response.status}`);
  const reader = response.body.getReader();
  try {
    for (let part; !(part = await reader.read()).done; ) yield part.value;
  } finally {
    await reader.cancel();
  }
}

/** Nothing if it is another file: a host may give its home page, or a cache an older engine. */
async function gather(
  parts: AsyncIterable<Uint8Array>,
  { stamp: { bytes, ending } }: Edition,
  report: (loaded: number) => void,
): Promise<ArrayBuffer | undefined> {
  const archive = new Uint8Array(bytes);
  let loaded = 0;
  for await (const part of parts) {
    if (loaded + part.length > bytes) return undefined;
    archive.set(part, loaded);
    report((loaded += part.length));
  }
  const isOurs = loaded === bytes && archive.subarray(-ending.length).join() === ending.join();
  return isOurs ? archive.buffer : undefined;
}
