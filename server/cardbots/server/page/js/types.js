// The JSON of the API, as far as the page reads it, and the page's own shared types.
// Replies leave out empty lists, false and "". The .proto files describe every field.

/**
 * @typedef {"whist" | "whot"} GameName
 * @typedef {Record<string, any>} Rules
 * @typedef {{bid?: number, card?: string, call?: string, draw?: boolean, pass?: boolean}} Move
 * @typedef {Move & {seat: number, count?: number, reshuffled?: boolean}} Turn
 * @typedef {{seat: number, card: string}} Play
 * @typedef {{name: string, description?: string, isAdjustable?: boolean}} Agent
 * @typedef {{move: Move, value?: number, reason?: string}} Candidate
 * @typedef {{move: Move, candidates?: Candidate[], valueUnit?: string, trickOdds?: number[]}} Advice
 */

/**
 * @typedef {object} WhistView
 * @property {number} round
 * @property {number} cardsPerPlayer
 * @property {string} [trumpCard]
 * @property {string} [trumpSuit]
 * @property {Play[]} [visibleCards]
 * @property {string[]} [hand]
 * @property {{seat: number, bid: number}[]} [bids]
 * @property {Play[]} [plays]
 * @property {number[]} tricksWon
 * @property {number[]} scores
 *
 * @typedef {object} WhotView
 * @property {string[]} [hand]
 * @property {number[]} handSizes
 * @property {string} [topCard]
 * @property {string} [calledSuit]
 * @property {number} pendingPick
 * @property {boolean} [goingAgain]
 * @property {string} [justDrew]
 * @property {boolean} [doubling]
 * @property {string[]} [discards]
 * @property {number} marketSize
 * @property {number[]} scores
 * @property {Turn[]} [history]
 *
 * @typedef {object} RoundResult
 * @property {string} [trumpCard]
 * @property {string} [trumpSuit]
 * @property {number[]} bids
 * @property {number[]} tricksWon
 * @property {number[]} points
 * @property {Play[]} [plays]
 *
 * @typedef {{bid: number, tricks: number, points: number, cards?: number}} ScoreRow
 *
 * @typedef {object} DealResult
 * @property {string} ending
 * @property {number[]} winners
 * @property {{cards?: string[]}[]} hands
 * @property {number[]} points
 * @property {number[]} [eliminated]
 * @property {Turn[]} [history]
 *
 * @typedef {object} Table
 * @property {number} players
 * @property {number} [toMove]
 * @property {number[]} scores
 * @property {{places: number[], winners: number[]}} [outcome]
 * @property {{rules: Rules, schedule: number[], rounds?: RoundResult[]}} whist Only in Whist.
 * @property {{rules: Rules, deals?: DealResult[]}} whot Only in Whot.
 *
 * @typedef {{record: string, table: Table, view?: object, legalMoves?: Move[]}} GameState
 */

/**
 * @typedef {object} Judgement A decision of a review.
 * @property {Move} move
 * @property {Move} best
 * @property {string} grade
 * @property {number} deal
 * @property {number} [loss]
 * @property {number} [outlook]
 * @property {string} [reason]
 * @property {string} [moveReason]
 * @property {Record<GameName, any>} [view]
 *
 * @typedef {object} Review
 * @property {Judgement[]} [decisions]
 * @property {{choices?: number, strength?: number, strengthLow?: number, strengthHigh?: number, cutShort?: boolean}} summary
 * @property {string} valueUnit
 * @property {string} outlookUnit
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
 * @property {(table: Table) => Summary} summary Of the latest finished round or deal.
 * @property {(table: Table) => {corner: string, key: string, rows: SheetRow[]}} sheet
 */

/**
 * A row of ListOptions.
 * @typedef {object} Option
 * @property {GameName} game
 * @property {string} name
 * @property {string} group
 * @property {string} label
 * @property {string} kind
 * @property {number} [least]
 * @property {number} [most]
 * @property {{value?: string, label: string}[]} [choices]
 * @property {number} [mostEntries]
 * @property {Condition[]} [needs]
 *
 * @typedef {{option: string, choices?: string[], isSet?: boolean}} Condition
 */

/**
 * An option's editor.
 * @typedef {object} Field
 * @property {HTMLElement} row
 * @property {() => any} read Undefined leaves the option out.
 * @property {(entry?: number) => void} focus
 */

export {};
