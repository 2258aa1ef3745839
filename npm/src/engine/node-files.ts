// Finds the engine's files in Node, where this code may have been bundled into an app's script.

import { existsSync } from "node:fs";
import Module from "node:module";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Edition, Files } from "./protocol.js";

export function findFiles(edition: Edition): Files {
  // CommonJS has no `import.meta`.
  if (!import.meta.url) return installedNear(__filename, edition);
  const files = edition.besideThisScript();
  if (existsSync(files.engineUrl)) return files;
  return installedNear(fileURLToPath(import.meta.url), edition);
}

function installedNear(script: string, { engineName, workerName }: Edition): Files {
  const paths = [dirname(script), process.cwd()];
  const find = (name: string) =>
    pathToFileURL(Module.createRequire(script).resolve(`cardbots/${name}`, { paths }));
  return { engineUrl: find(engineName), workerUrl: find(workerName) };
}
