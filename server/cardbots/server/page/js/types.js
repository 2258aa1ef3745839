// The page's own shared types. Those of the API come from the npm package, which generates them
// from the .proto files. Replies leave out empty lists, false and "".

/** @import {Move, Table} from "cardbots" */

/**
 * @typedef {"whist" | "whot"} GameName
 * @typedef {Record<string, any>} Rules Of either game, by the option's name.
 */

/**
 * All that the person may know. The page draws nothing else, so it cannot leak a bot's cards.
 * @template [View=any]
 * @typedef {{table: Table, view: View}} Position
 */

/**
 * A move, with the positions on either side of it.
 * @template [View=any]
 * @typedef {{seat: number, move: Move, before: Position<View>, after: Position<View>}} Step
 */

/**
 * @typedef {object} SeatScene
 * @property {number} cards How many the seat holds.
 * @property {string} [faceUp] Its one card, where the person may see it.
 * @property {Node} [tally] How it stands in this round or deal.
 * @property {string} [says] A speech bubble.
 * @property {boolean} [isOut]
 *
 * @typedef {object} Scene What to draw on the table.
 * @property {number} deal Which round or deal this is.
 * @property {Node[]} standing
 * @property {Node} centre
 * @property {SeatScene[]} seats
 * @property {string[]} hand
 * @property {boolean} [isFaceDown] The person holds one card, and may not see it yet.
 * @property {number} [taker] The seat that takes the cards in the centre.
 *
 * @typedef {{label: string, name?: string, move: Move, barred?: string}} Choice A move that is no card.
 * @typedef {{seat: number, text: string}} Remark
 * @typedef {{title: string, note?: string, next: string, columns: string[], rows: (Node | string)[][]}} Summary
 * @typedef {{label: string, cells?: {score: number, note: string, isGood: boolean}[], isCurrent?: boolean}} SheetRow
 * @typedef {[string, Node | string | false | undefined][]} Topics Of the rules. One with no text does not apply.
 */

/**
 * What the page needs to know of a game.
 * @typedef {object} Game
 * @property {GameName} name
 * @property {"round" | "deal"} dealName
 * @property {(table: Table) => number} finished How many rounds or deals are over.
 * @property {(table: Table, finished: number) => Table} rewound With only so many results.
 * @property {(step: Step) => Position} closing The last moment of the round or deal that this step ended.
 * @property {(position: Position, step?: Step) => Scene} scene
 * @property {(step: Step) => Remark[]} narrate
 * @property {(position: Position) => Remark[]} recap The moves of this round or deal so far.
 * @property {(position: Position, legal: Move[]) => string} prompt
 * @property {(position: Position, legal: Move[]) => Choice[]} choices
 * @property {(position: Position) => boolean} [isLastRound]
 * @property {(table: Table) => Summary} summary Of the latest finished round or deal.
 * @property {(table: Table) => {corner: string, key: string, rows: SheetRow[]}} sheet
 */

/**
 * An option's editor.
 * @typedef {object} Field
 * @property {HTMLElement} row
 * @property {() => any} read Undefined leaves the option out.
 * @property {(entry?: number) => void} focus
 */

export {};
