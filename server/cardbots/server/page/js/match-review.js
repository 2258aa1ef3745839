// Fetches the review of a match, part by part, until every decision is judged.

import { ApiError } from "./api-error.js";
import { callSignedIn } from "./retries.js";
import { YOU } from "./words.js";

/** @import {ReviewGameResponse} from "cardbots" */

/** So that a reload shows the same grades. */
const SEED = 0;
/** Short, so that the progress moves, and other calls do not wait long behind it. */
const PART_MS = 2000;

export class MatchReview {
  #record;
  #signal;
  /** @type {Promise<ReviewGameResponse> | undefined} */
  #whole;
  #share = 0;
  /** @type {(share: number) => void} */
  #watcher = () => {};

  /** @param {string} record @param {AbortSignal} [signal] */
  constructor(record, signal) {
    this.#record = record;
    this.#signal = signal;
  }

  /** The service is asked once, unless that fails. */
  whole() {
    return (this.#whole ??= this.#fetch().catch((error) => {
      this.#whole = undefined;
      throw error;
    }));
  }

  /** @param {(share: number) => void} watcher Is told how much is judged, up to 1. */
  watch(watcher) {
    this.#watcher = watcher;
    watcher(this.#share);
  }

  async #fetch() {
    let review = await this.#part(0);
    while (review.nextStart !== undefined) {
      this.#watcher((this.#share = review.nextStart / review.decisions.length));
      const part = await this.#part(review.nextStart, review.summary);
      const decisions = [...review.decisions.slice(0, review.nextStart), ...part.decisions];
      // A part with nothing to weigh names the unit of a single deal.
      const { outlookUnit } = review.outlookUnit === review.valueUnit ? part : review;
      review = { ...part, decisions, outlookUnit };
    }
    return review;
  }

  /** @param {number} start @param {ReviewGameResponse["summary"]} [earlier] @returns {Promise<ReviewGameResponse>} */
  async #part(start, earlier) {
    // A slow device may need all the time that the service allows, for one decision.
    for (const limit of [{ timeMs: PART_MS }, undefined]) {
      const request = { record: this.#record, seat: YOU, seed: SEED, start, earlier, limit };
      const part = await callSignedIn("BotService/ReviewGame", request, this.#signal);
      if (part.nextStart !== start) return part;
    }
    throw new ApiError("deadline_exceeded", "the bots ran out of time before judging every move");
  }
}
