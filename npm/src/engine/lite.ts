// The lite engine: the C library, which only chooses moves.

import { LITE_STAMP } from "../generated/stamps.js";
import { MOVE_PATHS } from "../methods.js";
import type { Edition } from "./protocol.js";

export const LITE: Edition<keyof typeof MOVE_PATHS> = {
  paths: MOVE_PATHS,
  engineName: "lite.bin",
  workerName: "lite-worker.js",
  stamp: LITE_STAMP,
  besideThisScript: () => ({
    engineUrl: new URL("./lite.bin", import.meta.url),
    workerUrl: new URL("./lite-worker.js", import.meta.url),
  }),
};
