// Stages a match for a person: what is shown after each move, and for how long.

import { byId, el, offerFocus, setChildren } from "./dom.js";
import { MOST_LINES, announce, drawSheet, log } from "./ledger.js";
import { duration, paced, sleep } from "./pace.js";
import { pressesOver } from "./presses.js";
import { showResult } from "./result.js";
import { showReview } from "./review.js";
import { drawTable, setPrompt, sweepCentreTo } from "./table.js";
import { takeTurn } from "./turn.js";
import { YOU } from "./words.js";

/** @import {SavedMatch} from "./storage.js" */
/** @import {GetMoveResponse, Move} from "cardbots" */
/** @import {Game, Position, Remark, Step} from "./types.js" */

export class Frontend {
  #game;
  #advise;
  #keep;
  #signal;
  #resultsSeen;
  #remarks;
  /** @type {Position | undefined} What is on the table. */
  #shown;
  /** When the table last came to rest, by `performance.now`. */
  #stillSince = 0;
  #isSkipping = false;

  /**
   * @param {Game} game
   * @param {(view: object, signal: AbortSignal) => Promise<GetMoveResponse>} advise
   * @param {SavedMatch} match
   * @param {(changes: Partial<SavedMatch>) => void} keep
   * @param {AbortSignal} signal Aborts when the person leaves the match.
   */
  constructor(game, advise, match, keep, signal) {
    this.#game = game;
    this.#advise = advise;
    this.#keep = keep;
    this.#signal = signal;
    this.#resultsSeen = match.resultsSeen ?? Infinity;
    this.#remarks = match.remarks;
  }

  /** @param {import("cardbots").GameState} state */
  save({ record, table }) {
    this.#keep({ record, isOver: Boolean(table.outcome), remarks: undefined });
  }

  /** Lay out a new deal, or a resumed one. @param {Position} position */
  async begin(position) {
    const finished = this.#game.finished(position.table);
    if (finished > this.#resultsSeen && !position.table.outcome && !this.#isSkipping) {
      if (!this.#shown) {
        setChildren(byId("log"));
        this.#remarks?.forEach(log);
      }
      await this.#showResult(position);
      this.#remarks = undefined;
    }
    this.#keep({ resultsSeen: (this.#resultsSeen = finished) });
    drawSheet(this.#game, position.table);
    setChildren(byId("log"));
    // A recap is made from the view, which has the moves but not all that they led to.
    const remarks = this.#remarks ?? this.#game.recap(position);
    this.#remarks = [];
    this.#log(remarks);
    setPrompt("");
    const scene = this.#draw(position);
    const isWatching = scene.seats[YOU].isOut && !position.table.outcome;
    if (isWatching) this.#offerSkip();
    if (position.table.toMove !== YOU) await this.#pause("deal");
  }

  /** @param {Position} position @param {Move[]} legal */
  async chooseMove(position, legal) {
    const game = this.#game;
    const turn = {
      legal,
      prompt: game.prompt(position, legal),
      choices: game.choices(position, legal),
      isLastRound: Boolean(game.isLastRound?.(position)),
      advise: (/** @type {AbortSignal} */ signal) =>
        this.#advise({ [game.name]: position.view }, signal),
    };
    await pressesOver(this.#signal);
    return takeTurn(turn, this.#signal);
  }

  /** The time that the bot really took counts towards its pause. @param {number} milliseconds */
  pauseForBot(milliseconds) {
    const left = paced(milliseconds) - (performance.now() - this.#stillSince);
    return sleep(this.#isSkipping ? 0 : left, this.#signal);
  }

  /** @param {Step} step */
  async showMove(step) {
    const game = this.#game;
    const { table } = step.after;
    const endsDeal = game.finished(table) > game.finished(step.before.table);
    if (this.#isSkipping && !endsDeal) return this.#log(game.narrate(step));
    // The server deals again at once, but the person should first see the last card land.
    const shown = endsDeal ? { ...step, after: game.closing(step) } : step;
    const { taker } = this.#draw(shown.after, shown);
    const remarks = game.narrate(shown);
    this.#log(remarks);
    announce(remarks.map(({ text }) => text).join(" "));
    setPrompt(remarks[taker === undefined ? 0 : remarks.length - 1].text);

    if (taker !== undefined) {
      await this.#pause("trick");
      await sweepCentreTo(taker);
      this.#signal.throwIfAborted();
      this.#draw(shown.after);
    } else if (endsDeal) await this.#pause("trick");

    if (endsDeal && !table.outcome) {
      this.#remarks = undefined;
      await this.begin(step.after);
    }
  }

  /**
   * The final result, with the review on offer.
   * @param {Position} end @param {import("./match-review.js").MatchReview} review
   * @param {Promise<string>} [levelNews] What the match did to bots that follow the person's level.
   */
  async finish(end, review, levelNews) {
    while (await this.#showResult(end, levelNews)) {
      await showReview(review, this.#game, end.table, this.#signal);
    }
  }

  /** @param {Position} position @param {Promise<string>} [levelNews] */
  async #showResult({ table }, levelNews) {
    setPrompt("");
    setChildren(byId("choices"));
    drawSheet(this.#game, table);
    const shown = this.#shown;
    if (shown) this.#draw({ ...shown, table: { ...shown.table, scores: table.scores } });
    await pressesOver(this.#signal);
    return showResult(this.#game.summary(table), table, levelNews, this.#signal);
  }

  /** @param {Position} position @param {Step} [step] */
  #draw(position, step) {
    const scene = this.#game.scene(position, step);
    drawTable(scene, position.table.scores, scene.taker ?? position.table.toMove);
    this.#shown = position;
    this.#stillSince = performance.now();
    return scene;
  }

  /** @param {Remark[]} remarks */
  #log(remarks) {
    remarks.forEach(log);
    this.#remarks = [...(this.#remarks ?? []), ...remarks].slice(-MOST_LINES);
    this.#keep({ remarks: this.#remarks });
  }

  /** @param {"deal" | "trick"} beat */
  #pause(beat) {
    return sleep(this.#isSkipping ? 0 : duration(beat), this.#signal);
  }

  #offerSkip() {
    if (this.#isSkipping) return setPrompt("Playing out the match…");
    const skip = el("button", { class: "legal" }, "Skip to the end");
    skip.onclick = () => {
      this.#isSkipping = true;
      byId("table").focus({ preventScroll: true });
      skip.remove();
      setPrompt("Playing out the match…");
    };
    setPrompt("You are out. The others play on.");
    setChildren(byId("choices"), skip);
    offerFocus(skip);
  }
}
