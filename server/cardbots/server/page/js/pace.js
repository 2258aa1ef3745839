// How long the table waits, so that a person can follow the play.

/** In milliseconds, at the steady pace. */
const BEATS = { deal: 600, trick: 1400, glide: 340 };

export const PACES = [
  { name: "slow", label: "Slow", factor: 1.7 },
  { name: "steady", label: "Steady", factor: 1 },
  { name: "quick", label: "Quick", factor: 0.5 },
  { name: "instant", label: "No pauses", factor: 0 },
];

let factor = 1;

/** @param {string} name */
export function setPace(name) {
  factor = PACES.find((pace) => pace.name === name)?.factor ?? 1;
}

/** @param {number} milliseconds */
export const paced = (milliseconds) => milliseconds * factor;

/** @param {keyof BEATS} beat */
export const duration = (beat) => paced(BEATS[beat]);

/** @param {number} milliseconds @param {AbortSignal} [signal] */
export async function sleep(milliseconds, signal) {
  // Even a wait of 0 is slowed to a second in a background tab.
  if (milliseconds > 0) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}
