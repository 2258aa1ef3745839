// Finds the engine's files in Node, where this code may have been bundled into an app's script.

import { existsSync } from "node:fs";
import Module from "node:module";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Files } from "./protocol.js";

export function findFiles(): Files {
  // CommonJS has no `import.meta`.
  if (!import.meta.url) return installedNear(__filename);
  // Some bundlers, and the tools that pick a deployment's files, look for just this form.
  const engineUrl = new URL("./engine.bin", import.meta.url);
  const workerUrl = new URL("./worker.js", import.meta.url);
  if (existsSync(engineUrl)) return { engineUrl, workerUrl };
  return installedNear(fileURLToPath(import.meta.url));
}

function installedNear(script: string): Files {
  const paths = [dirname(script), process.cwd()];
  const find = (name: string) =>
    pathToFileURL(Module.createRequire(script).resolve(`cardbots/${name}`, { paths }));
  return { engineUrl: find("engine.bin"), workerUrl: find("worker.js") };
}
