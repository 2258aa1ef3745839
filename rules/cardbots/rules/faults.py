"""The words for each fault that the core finds in a request. The C library is built with them too.

In a text, {0} to {2} are the fault's numbers, and {0:card} counts cards. {word} and {other} are its
words. {value} is what the caller gave at its place, and {topCard} what it gave in that field.
"""

from typing import NamedTuple

from cardbots.rules.errors import (
    NUMBER_MISSING,
    OUT_OF_RANGE,
    IllegalMoveError,
    InputError,
    RulesError,
    Slip,
    UnreadableError,
    ViewError,
)
from cardbots.rules.move import CALL_WITHOUT_WHOT, NOT_ONE_MOVE


class Cause(NamedTuple):
    text: str
    error: type[InputError] | None = None
    """`None` is a `ViewError` in a view, and an `IllegalMoveError` elsewhere."""
    slip: Slip | None = None


def _missing(text: str) -> Cause:
    return Cause(text, slip="missing")


def _unreadable(code: str, kind: str) -> dict[str, Cause]:
    return {
        f"not-a-{code}": Cause(f"{{value}} is not {kind}", UnreadableError),
        f"{code}-missing": Cause(f"is required: {kind}", UnreadableError),
    }


def _or_forgot(code: str, text: str) -> dict[str, Cause]:
    hint = "if plays leaves out old tricks, send tricksWon"
    return {code: Cause(text), f"{code}-or-forgot": Cause(f"{text}; {hint}")}


HOOK = "the hook bars {0}: the last bidder may not bring the total to {1}"
MUST_FOLLOW = "seat {0} holds {word} and must follow suit"
MUST_TRUMP = "seat {0} has no {word} and holds a trump, so must play a trump"
NO_MARKET = "{0} cards each for {1} players leave no market from a pack of {2}"
TOO_LONG = "{0} entries are more than the limit of {1}"
CORRECT_IT = "correct the request, unless your table does play so"
_TOO_MANY = "more cards than the pack holds"

_ANY_GAME: dict[str, Cause | str] = {
    "number-missing": _missing(NUMBER_MISSING),
    "out-of-range": Cause(OUT_OF_RANGE, slip="out of range"),
    "list-too-long": Cause(TOO_LONG, InputError),
    "not-by-seat": "needs one entry for each of {0} seats, not {1}",
    "card-twice": "{value} appears twice in this view",
    "not-one-move": Cause(NOT_ONE_MOVE, UnreadableError),
    "call-without-whot": CALL_WITHOUT_WHOT,
    "none-is-legal": Cause("none is legal; the legal moves are {legal}", IllegalMoveError),
    "moves-missing": Cause("is required with lenient: list every move that is open", InputError),
    "listed-card-not-held": Cause(
        "{value} is not in the hand: {word}.hand must hold every card that is listed", ViewError
    ),
    "passed-over": (
        "the rules forbid {value}, so it was passed over; with lenient it would be judged"
    ),
    "judged-anyway": "the rules forbid {value}, which was judged all the same",
    "not-judged": "the rules forbid {value}, which cannot be judged",
}

_WHIST: dict[str, Cause | str] = {
    **_unreadable("whist-card", 'a Whist card (such as "AS" or "10H")'),
    **_unreadable("whist-suit", "a suit (clubs, diamonds, hearts or spades)"),
    "not-a-whist-move": "Whist has no draws, passes or calls",
    "not-in-deck": "{value} is not in this deck ({word} to A)",
    "round-size": "round {0} deals {1:card}, not {2}",
    "round-finished": "the round is finished, so there is no move to make",
    "round-unfinished": "must list all {0} cards of a finished round, not {1}",
    "names-too-many-seats": Cause("names {0} seats, over the limit of {1} players", InputError),
    # The trump.
    "trump-missing": _missing("is required (or trumpSuit): a round of {0:card} has a trump"),
    "two-trumps": "is not the suit of {trumpCard}",
    "size-has-no-trump": "a round whose size is in noTrumpSizes has no trump",
    "whole-deck-has-no-trump": "a round that deals the whole deck has no trump",
    "nothing-turned-up": "under trumpOrder no card is turned up",
    "trump-out-of-order": "by trumpOrder, round {0} has {word}",
    "no-trump-left": "every trump is in sight, so none was turned up",
    "dealers-card": "{value} set the trump, so it belongs to the dealer, seat {0}",
    "dealers-forehead": "must be trumpCard, which is the dealer's only card",
    "hand-lacks-trump-card": "must hold trumpCard, as this seat dealt and has not played it",
    "dealer-lacks-trump-card": "seat {0} dealt, but plays as if it did not hold trumpCard",
    # The bids.
    "bid-twice": "seat {0} has bid twice",
    "bid-out-of-turn": "seat {0} has bid, but seat {1} comes first and has not",
    "bids-are-secret": "must be left out until all are in, as bidding is secret",
    "bidding-is-over": "by allowedMoves, the bidding is over",
    "bidding-goes-on": "by allowedMoves, the bidding is still going on",
    "hook": HOOK,
    "hand-unseen": "must be left out: a {word} round is bid without seeing it",
    "no-foreheads": "belongs only to a forehead round",
    "forehead-missing": "needs the card of seat {0}",
    "forehead-twice": "seat {0} is this view's own, or is listed twice",
    # The tricks.
    "play-before-bids": "no card is played before seat {0} has bid",
    "trick-before-bids": "no trick is won before the bidding ends",
    **_or_forgot("play-out-of-turn", "it was seat {0}'s turn, not seat {1}'s"),
    **_or_forgot("not-to-move", "it is seat {0}'s turn, not seat {1}'s"),
    **_or_forgot("hand-size", "holds {0:card}, but {1} were dealt and {2} played"),
    "plays-lacked-suit": "a revoke: seat {0} plays {value} after showing no {word}",
    "must-follow": f"a revoke: {{value}} was played, but {MUST_FOLLOW}",
    "must-trump": f"a revoke: {{value}} was played, but {MUST_TRUMP}",
    "no-deal-fits": "no deal fits these cards and the suits shown out of: there was a revoke",
    "too-few-tricks": "counts {0:trick}, but plays finishes {1}",
    "tricks-denied": "is {0}, but the leads and plays show that seat {1} won {2}",
}

_WHOT: dict[str, Cause | str] = {
    **_unreadable("whot-card", 'a card in the Whot pack (such as "circle-7" or "whot")'),
    **_unreadable("whot-suit", "a suit (circle, triangle, cross, square or star)"),
    "whot-has-no-bids": "Whot has no bids",
    # The table.
    "seat-count": "needs an entry for each of {0} to {1} seats, not {2}",
    "lists-too-many-seats": Cause("lists {0} seats, over the limit of {1} players", InputError),
    "hand-against-sizes": "holds {0:card}, but handSizes gives {1}",
    "hand-empty": "is empty: the deal is finished, or this seat is out",
    "other-hands-empty": "no other seat holds a card, so the deal is finished",
    "single-deal-finished": "a hand is empty, so this single deal is finished",
    "seat-is-out": "seat {0} holds cards, but is out at {1} or more",
    "turns-used-up": "the deal is finished: maxTurns is {0}",
    # The pack.
    "no-market": Cause(NO_MARKET, RulesError),
    "too-many-whots": "more Whots than the pack holds ({0})",
    "hands-exceed-pack": f"{_TOO_MANY}: the hands and top card make {{0}} of {{1}}",
    "discards-exceed-pack": f"{_TOO_MANY}: the hands leave only {{0}} of {{1}}",
    "market-exceeds-pack": f"{_TOO_MANY}: only {{0}} of {{1}} are left",
    "market-not-as-dealt": "must be {0} before the opening lead",
    "market-empty": "the market is empty, so under these rules the deal is finished",
    # The top card.
    "card-is-turned-up": _missing("is required: under these rules a card is turned up"),
    "opening-was-led": _missing("is required once the opening card has been led"),
    "hands-not-as-dealt": _missing(
        "is required: before the opening lead every hand holds {0} cards"
    ),
    "called-suit-missing": _missing("is required: a Whot is on top, so give its call"),
    "call-outlasts-whot": "a call lasts only while a Whot is on top",
    "going-again-missing": _missing("is required: did this seat just play {topCard}?"),
    "no-other-turn": "{topCard} gives nobody another turn",
    "debt-missing": _missing("is required, even as 0: are the cards for {topCard} still owed?"),
    "not-a-pick-card": "must be 0: under these rules {topCard} is not a pick card",
    "debt-of-one": "must be made of twos and threes, not 1",
    "debt-uneven": "must be a multiple of {0}, not {1}",
    # A turn that goes on.
    "doubling-after-draw": "cannot be true beside justDrew",
    "no-doubling": "under these rules a turn has only one card",
    "nothing-to-double": "no card in the hand can double {topCard}",
    "draw-ends-turn": "under these rules a draw ends the turn",
    "drew-a-debt": "cards that were owed cannot be played at once",
    "drawn-card-not-held": "{value} is not in the hand",
    "drawn-card-does-not-fit": "{value} does not fit, so the turn is over",
    # The history.
    "mover-has-no-cards": "seat {0} holds no cards, so the deal is finished",
    "move-and-penalty": Cause("is a move or a penalty, not both", UnreadableError),
    "call-missing": _missing("is required: a Whot comes with its call"),
    "turn-before-history": "is {0}, but history lists {1:decision}",
    "whot-was-played": _missing(
        "is required: history shows that the Whot on top was played, not turned up"
    ),
    "another-top-card": (
        'the last card played is "{word}", but topCard and calledSuit give "{other}"'
    ),
    "not-after-own-card": "history does not end with this seat's own card",
    "not-after-own-draw": "history does not end with this seat's own draw",
    "ends-with-pass": "ends with a pass, but under these rules no turn goes on",
    "not-next-by-history": "by history it is seat {0}'s turn, not {1}'s",
    "cleared-by-draw": "history ends with a draw, which would have cleared it",
    "must-be-going-again": "must be true: history ends with this seat's own card",
    "debt-by-history": "is {0}, but history shows {1} cards owed",
    "all-have-passed": "every seat has passed in a row, so the deal is finished",
}

CAUSES = {
    code: Cause(cause) if isinstance(cause, str) else cause
    for code, cause in (_ANY_GAME | _WHIST | _WHOT).items()
}

REMEDIES = {
    "rebuilt": f"Rebuilt the position; {CORRECT_IT}",
    "list-open-moves": "List only the moves that are open, unless your table does allow it",
    "round-left-out": "Left out each round that is at fault; correct it, or leave it out",
}
"""What a warning adds to its cause."""
