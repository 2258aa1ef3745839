// Checks the options that callers pass, who may have no compiler to do it for them.

import { badInput } from "./status.js";

/** What the value must be, and the test of that. */
export type Check = readonly [wanted: string, fits: (value: any) => boolean];

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const SIGNAL: Check = ["an AbortSignal", (value) => !!value.addEventListener];
export const TIMEOUT: Check = [
  `a number of milliseconds above 0, up to ${LONGEST_TIMER_MS}`,
  (value) => typeof value === "number" && value > 0 && value <= LONGEST_TIMER_MS,
];

export function checkOptions(options: unknown, checks: Record<string, Check>): void {
  const known = Object.keys(checks).join(", ");
  if (typeof options !== "object" || !options || "aborted" in options) {
    throw badInput("options", `must be an object; the options are ${known}`);
  }
  for (const [name, value] of Object.entries(options)) {
    const check = Object.hasOwn(checks, name) ? checks[name] : undefined;
    if (!check) throw badInput("options", `unknown option "${name}"; the options are ${known}`);
    const [wanted, fits] = check;
    if (value != null && !fits(value)) throw badInput(name, `must be ${wanted}`);
  }
}
