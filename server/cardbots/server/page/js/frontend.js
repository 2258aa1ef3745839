// Stages a match for a person: what is shown after each move, and for how long.

import { byId, el, offerFocus, setChildren } from "./dom.js";
import { announce, drawSheet, log } from "./ledger.js";
import { duration, sleep } from "./pace.js";
import { showResult } from "./result.js";
import { drawTable, setPrompt, sweepCentreTo } from "./table.js";
import { takeTurn } from "./turn.js";
import { YOU } from "./words.js";

/** @import {Advice, Game, Move, Position, Step} from "./types.js" */

export class Frontend {
  #game;
  #advise;
  #signal;
  #isSkipping = false;

  /**
   * @param {Game} game
   * @param {(view: object, signal: AbortSignal) => Promise<Advice>} advise
   * @param {(record: string) => void} save
   * @param {AbortSignal} signal Aborts when the person leaves the match.
   */
  constructor(game, advise, save, signal) {
    this.#game = game;
    this.#advise = advise;
    this.save = save;
    this.#signal = signal;
  }

  /** Lay out a new deal, or a resumed one. @param {Position} position */
  async begin(position) {
    drawSheet(this.#game, position.table);
    setChildren(byId("log"));
    this.#game.recap(position).forEach(log);
    setPrompt("");
    const scene = this.#draw(position);
    const isWatching = scene.seats[YOU].isOut && !position.table.outcome;
    if (isWatching) this.#offerSkip();
    if (position.table.toMove !== YOU) await this.#pause("deal");
  }

  /** @param {Position} position @param {Move[]} legal */
  chooseMove(position, legal) {
    const game = this.#game;
    const turn = {
      legal,
      prompt: game.prompt(position, legal),
      choices: game.choices(position, legal),
      advise: (/** @type {AbortSignal} */ signal) =>
        this.#advise({ [game.name]: position.view }, signal),
    };
    return takeTurn(turn, this.#signal);
  }

  /** @param {Step} step */
  async showMove(step) {
    const game = this.#game;
    const { table } = step.after;
    const endsDeal = game.finished(table) > game.finished(step.before.table);
    if (this.#isSkipping && !endsDeal) return game.narrate(step).forEach(log);
    // The server deals again at once, but the person should first see the last card land.
    const shown = endsDeal ? { ...step, after: game.closing(step) } : step;
    const { taker } = this.#draw(shown.after, shown);
    const remarks = game.narrate(shown);
    remarks.forEach(log);
    announce(remarks.map(({ text }) => text).join(" "));
    setPrompt(remarks[taker === undefined ? 0 : remarks.length - 1].text);

    if (taker !== undefined) {
      await this.#pause("trick");
      await sweepCentreTo(taker);
      this.#signal.throwIfAborted();
      this.#draw(shown.after);
    } else if (endsDeal) await this.#pause("trick");
    else if (table.toMove !== YOU) await this.#pause("move");

    if (endsDeal && !table.outcome) {
      if (!this.#isSkipping) await this.showResult(step.after);
      await this.begin(step.after);
    }
  }

  /** @param {Position} position */
  showResult({ table }) {
    setPrompt("");
    setChildren(byId("choices"));
    drawSheet(this.#game, table);
    return showResult(this.#game.summary(table), table, this.#signal);
  }

  /** @param {Position} position @param {Step} [step] */
  #draw(position, step) {
    const scene = this.#game.scene(position, step);
    drawTable(scene, position.view.scores, scene.taker ?? position.table.toMove);
    return scene;
  }

  /** @param {"deal" | "move" | "trick"} beat */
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
