// The full engine's thread: Pyodide, running `cardbots.server.embedded`. It fetches nothing.

import { decompress } from "fzstd";
import { parseTar } from "nanotar";
import type { StartRequest } from "../engine/protocol.js";
import { serve, type Answer } from "./serve.js";

const RUNTIME = "https://runtime.invalid/";
const SITE = "site/";

function unpack(archive: ArrayBuffer): Map<string, Uint8Array<ArrayBuffer>> {
  // The result starts part-way into its buffer, which `parseTar` does not allow for.
  const files = parseTar(decompress(new Uint8Array(archive)).slice());
  return new Map(files.map(({ name, data }) => [name, new Uint8Array(data ?? [])]));
}

/** Pyodide only logs a module that it cannot start, and then waits for ever. */
function failureToInstantiate(): Promise<never> {
  const instantiate = WebAssembly.instantiate;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (source, imports) =>
      instantiate(await (await source).arrayBuffer(), imports).catch(
        (error: unknown) => new Promise(() => reject(error)),
      );
  });
}

/**
 * WebAssembly's garbage collection crashes Safari on iPads. Pyodide tells one from a Mac, as soon as
 * it is imported, by `maxTouchPoints`, which a worker's `navigator` lacks.
 */
async function importPyodide(maxTouchPoints: number | undefined) {
  if (maxTouchPoints) Object.assign(navigator, { maxTouchPoints });
  // @ts-expect-error It has no types, and only defines a global.
  await import("pyodide/pyodide.asm.js");
  return import("pyodide");
}

async function start({ archive, maxTouchPoints }: StartRequest): Promise<Answer> {
  const { loadPyodide } = await importPyodide(maxTouchPoints);
  const files = unpack(archive);
  // Pyodide takes its files only by address.
  globalThis.fetch = async (url) => new Response(files.get(String(url).slice(RUNTIME.length)));
  const lockFileContents = new TextDecoder().decode(files.get("pyodide-lock.json"));
  const python = await Promise.race([
    failureToInstantiate(),
    loadPyodide({ indexURL: RUNTIME, packageBaseUrl: RUNTIME, lockFileContents }),
  ]);
  const folder: string = python.pyimport("site").getsitepackages()[0];
  for (const [name, data] of files) {
    if (!name.startsWith(SITE)) continue;
    const path = `${folder}/${name.slice(SITE.length)}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, data, { canOwn: true });
  }
  files.clear();
  return python.pyimport("cardbots.server.embedded").Embedded().call;
}

serve(start);
