// The full engine: the server's own Python, in Pyodide.

import { FULL_STAMP } from "../generated/stamps.js";
import { PATHS } from "../methods.js";
import type { Edition } from "./protocol.js";

export const FULL: Edition<keyof typeof PATHS> = {
  paths: PATHS,
  engineName: "engine.bin",
  workerName: "worker.js",
  stamp: FULL_STAMP,
  besideThisScript: () => ({
    engineUrl: new URL("./engine.bin", import.meta.url),
    workerUrl: new URL("./worker.js", import.meta.url),
  }),
};
