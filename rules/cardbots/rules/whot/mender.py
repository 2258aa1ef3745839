"""How a Whot view is mended, and what it hints about the rules."""

import itertools
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace

from cardbots.ext.whot import bindings as whot
from cardbots.ext.whot import reader
from cardbots.rules.errors import InputError, ViewError
from cardbots.rules.mender import (
    MIRRORED,
    Changes,
    Draft,
    Mender,
    Repair,
    Sample,
    Span,
    are_seats,
    mirrored,
    with_options,
    within,
)
from cardbots.rules.move import Move, as_move
from cardbots.rules.whot.action_numbers import likely_numbers, renumbering
from cardbots.rules.whot.cards import (
    MOST_WHOTS,
    WHOT_READER,
    take_whot_card,
    whot_cards,
    whot_code,
    whot_suits,
)
from cardbots.rules.whot.options import FEWEST_PLAYERS, MOST_PLAYERS, MOST_TURNS
from cardbots.rules.whot.position import TrustingPosition, WhotPosition
from cardbots.rules.whot.spans import spans
from cardbots.rules.whot.tally import number_of
from cardbots.rules.whot.view import Penalty, Turn, WhotView

# Enough of a history to show who is next and what is owed: a turn of every seat.
_LATEST_TURNS = MOST_PLAYERS
# Enough of a faulty history to name every discard.
_KEPT_TURNS = 200

_DECIDING_OTHERWISE = {"voluntary_draw", "play_again", "empty_market", "whots"}
_DECIDING_ON_A_DEBT = {
    *("defence", "pick_two_defence", "pick_three_defence", "general_market_defence"),
    *("mixed_defence", "whot_blocks_pick", "empty_market", "whots"),
    *("pick_two_number", "pick_three_number", "general_market_number"),
}

_TRUST_HISTORY = Repair(
    waives={"history"},
    advice="Kept whot.history for the cards that it shows; check that it lists every decision, "
    "unless your table does play so",
)
_TRUST_DEBT = Repair(
    waives={"pending_pick"},
    advice="Took the debt as sent; check whot.pendingPick, unless your table does play so",
)
_DOUBLINGS = [
    {"double_decking": True, "double_decking_by": by} for by in ("number", "suit", "either")
]
_RULES_FOR_A_DEBT: dict[str, Changes] = {
    "pick_two": {"pick_two": True},
    "pick_three": {"pick_three": True},
    "general_market": {"general_market": True, "general_market_defence": "cancel"},
}
_RULES_FOR_A_TURN: dict[str, Sequence[Changes]] = {
    "hold_on": [{"hold_on": True}, {"hold_on": False}],
    "pick_two": [{"pick_two": False}],
    "pick_three": [{"pick_three": False}],
    "suspension": [
        {"suspension": True, "star_eight_skips_two": False},
        {"suspension": False, "star_eight_skips_two": False},
        {"suspension": True, "star_eight_skips_two": True},
    ],
    "general_market": [
        {"general_market": True, "general_market_turn": turn} for turn in ("again", "next")
    ],
}
"""By the top card's action: what may decide who is next, and whether they owe anything."""


class WhotMender(Mender[WhotView]):
    game = "whot"
    cards = whot_cards
    reader = WHOT_READER
    rule_bound_fields = ("history", "seat", "discards", "marketSize", "topCard", "justDrew")
    abridged_fields = ("history", "turn")

    def __init__(self, view: WhotView, allowed: Sequence[Move]) -> None:
        """No check finds other action numbers early in a history, so they are looked for first."""
        super().__init__(view, allowed)
        with suppress(InputError):  # The view's own check will tell of it.
            if options := renumbering(view, self.listed):
                cause = "the play does not fit the action cards that these rules give"
                self._accept(Repair(rules=options), ViewError("whot.rules", cause))

    @classmethod
    def guesses(cls, views: Sequence[WhotView]) -> Iterator[Changes]:
        yield from ({"whots": whots} for whots in range(MOST_WHOTS + 1))
        yield {"max_turns": MOST_TURNS}
        yield {"match_limit": 1 + max(max(view.scores, default=0) for view in views)}
        sizes = {len(view.hand) for view in views if view.top_card is None}
        yield from ({"hand_size": size} for size in sorted(sizes | {3}))
        # Neither half of these shows by itself.
        for defence in ("cancel", "stack", "pass"):
            yield {"general_market": True, "general_market_defence": defence}
        yield {"pick_two": True, "pick_three": True, "mixed_defence": True}
        yield {"general_market": True, "general_market_turn": "next"}
        yield from _DOUBLINGS
        with suppress(InputError):
            yield from likely_numbers(views)

    @classmethod
    def options_deciding_moves(cls, view: WhotView) -> Set[str]:
        deciding = _DECIDING_ON_A_DEBT if view.pending_pick else _DECIDING_OTHERWISE
        return deciding | {"double_decking_by"} if view.doubling else deciding

    @classmethod
    def abridged(cls, view: WhotView) -> WhotView:
        turn = view.turn or sum(not isinstance(entry, Penalty) for entry in view.history)
        return replace(view, history=view.history[-_LATEST_TURNS:], turn=turn or None)

    @classmethod
    def spans(cls, samples: Sequence[Sample]) -> Iterator[tuple[int, Span]]:
        return spans(samples)

    def _position(self, draft: Draft[WhotView]) -> WhotPosition:
        view, waived = draft
        return TrustingPosition(view, history="history" in waived, debt="pending_pick" in waived)

    def explained(self) -> WhotView:
        view, waived = self.draft
        view = replace(view, history=()) if "history" in waived else view
        return _without_debt(view) if "pending_pick" in waived else view

    def _repairs(self, field: str) -> Iterator[Repair]:
        view = self.view
        match field:
            case "history":
                advice = "Disregarded such entries; correct them, or leave them out"
                yield Repair({"history": self._sound_history(view)}, advice=advice)
                yield Repair(rules={"max_turns": MOST_TURNS})
                yield Repair(rules={"double_decking": True})
                yield Repair(rules={"after_draw": "may-play"})
                yield _TRUST_HISTORY
                yield Repair({"history": ()})
            case "turn":
                yield Repair(rules={"max_turns": MOST_TURNS})
                yield Repair({"turn": None})
            case "seat":
                yield from self._mirror()
                yield from self._turn_repairs()
            case "pendingPick":
                yield from self._debt_repairs()
            case "goingAgain":
                yield Repair({"going_again": False})
                yield Repair({"going_again": True})
                yield _TRUST_HISTORY
            case "calledSuit":
                is_wild = self._top() == whot.FIRST_WHOT
                if len({_suit(card) for card in self.listed if card < whot.FIRST_WHOT}) > 1:
                    yield Repair(rules={"opening": "turn-up-any"})  # No call allows two suits.
                yield Repair({"called_suit": self._likely_call() if is_wild else None})
            case "doubling":
                yield Repair(rules=self._likely_doubling())
                yield from (Repair(rules=each) for each in _DOUBLINGS)
                yield _TRUST_HISTORY
                yield Repair({"doubling": False})
            case "justDrew":
                yield Repair(
                    rules={"after_draw": "may-play"} if view.rules.after_draw == "end" else {}
                )
                yield _TRUST_HISTORY
                yield Repair({"just_drew": None})
            case "discards":
                yield Repair(rules={"whots": MOST_WHOTS})
                advice = "Disregarded the discards that one pack has no room for; correct them"
                yield Repair(
                    {"discards": self._sound_discards(view)},
                    advice=f"{advice}, unless your table has more cards",
                )
            case "marketSize":
                yield Repair(rules={"whots": MOST_WHOTS})
                yield Repair(rules={"empty_market": "play-on"} if view.market_size == 0 else {})
                yield Repair({"market_size": None})
            case "scores":
                yield Repair({"scores": ()})
            case "hand" | "handSizes":
                yield Repair(rules={"whots": MOST_WHOTS})
                yield Repair(rules={"match": "elimination"} if 0 in view.hand_sizes else {})
            case "topCard":
                opening = {"opening": "lead", "hand_size": len(view.hand)}
                yield Repair(rules={"whots": MOST_WHOTS} if view.top_card else opening)

    def _turn_repairs(self) -> Iterator[Repair]:
        if self.view.history:
            for action in self._actions_on_top():
                yield from (Repair(rules=each) for each in _RULES_FOR_A_TURN[action])
            yield _TRUST_HISTORY

    def _debt_repairs(self) -> Iterator[Repair]:
        view, top = self.view, self._top()
        if view.pending_pick is None:
            yield Repair({"pending_pick": self._likely_debt(top)})
        if view.pending_pick and not view.rules._compiled.pick(top):
            yield from (Repair(rules=_RULES_FOR_A_DEBT.get(a, {})) for a in self._actions_on_top())
        elif view.pending_pick:
            yield Repair(rules={"mixed_defence": True})
        if view.history and view.rules._compiled.pick(top):
            yield from (Repair(rules={"defence": each}) for each in ("cancel", "pass", "stack"))
        yield from self._turn_repairs()
        yield _TRUST_DEBT
        yield _TRUST_DEBT._replace(waives={"pending_pick", "history"})

    def _mirror(self) -> Iterator[Repair]:
        """If the turn has twice gone to the seat before. Once could be a skip."""
        view, sizes = self.view, self.view.hand_sizes
        seated = [seat for seat, size in enumerate(sizes) if size]
        history = view.history[-_KEPT_TURNS:]
        if not are_seats([view.seat, *(turn.seat for turn in history)], len(sizes)):
            return
        movers = [turn.seat for turn in history if isinstance(turn, Turn)] + [view.seat]
        latest = [seat for seat, _ in itertools.groupby(movers)][-3:]
        before = dict(zip(seated, seated[-1:] + seated[:-1], strict=True))
        steps_back = sum(before.get(one) == other for one, other in itertools.pairwise(latest))
        if len(seated) > FEWEST_PLAYERS and steps_back > 1:
            seats = mirrored(range(len(sizes)), view.seat)
            changes = {
                "history": [turn._replace(seat=seats[turn.seat]) for turn in history],
                "hand_sizes": mirrored(sizes, view.seat),
                "scores": mirrored(view.scores, view.seat),
            }
            yield Repair(changes, advice=MIRRORED, seats=seats)

    def _sound_history(self, view: WhotView) -> Sequence[Turn | Penalty]:
        """The latest entries that `view`'s table could hold, with no call on a suited card."""
        sizes, sound = view.hand_sizes, list[Turn | Penalty]()
        latest = self.view.history[-_KEPT_TURNS:]
        for turn in latest:
            if not are_seats([turn.seat], len(sizes)) or not sizes[turn.seat]:
                continue
            cards = turn.cards if isinstance(turn, Penalty) else turn.drawn or 0
            if cards not in range(view.rules._compiled.pack.bit_count() + 1):
                continue
            with suppress(InputError):
                sound.append(turn if isinstance(turn, Penalty) else _sound_turn(turn))
        return self.view.history if sound == list(latest) else sound

    def _sound_discards(self, view: WhotView) -> list[str]:
        """The latest that one pack holds beside `view`'s hands and top card, and a market."""
        free, sound = view.rules._compiled.pack, list[str]()
        room = free.bit_count() - sum(view.hand_sizes) - 1
        room -= within(self.view.market_size, 0, room) or 1
        for card in self._read_cards([*view.hand, view.top_card or "whot"], "hand[]"):
            free ^= take_whot_card(card, free)
        for text in reversed(self.view.discards[-_KEPT_TURNS:]):
            with suppress(InputError):
                if len(sound) < room and (taken := take_whot_card(whot_cards.read(text, ""), free)):
                    free ^= taken
                    sound.append(text)
        return sound

    def _likely_debt(self, top: int) -> int:
        last = self.view.history[-1] if self.view.history else None
        was_drawn = isinstance(last, Turn) and as_move(last.move).draw
        plays_on = any(
            card < whot.FIRST_WHOT and number_of(card) != number_of(top) for card in self.listed
        )
        return 0 if was_drawn or plays_on else self.view.rules._compiled.pick(top)

    def _likely_doubling(self) -> Changes:
        """By what the listed cards share with the top card."""
        by_number, by_suit, by_either = _DOUBLINGS
        of_its_number = {number_of(card) == number_of(self._top()) for card in self.listed}
        return by_either if len(of_its_number) > 1 else by_number if all(of_its_number) else by_suit

    def _likely_call(self) -> str:
        if self.given.called_suit is not None:
            return whot_suits.names[whot_suits.read(self.given.called_suit, "whot.calledSuit")]
        return reader.call_for(self.hand, self.allowed)

    def _top(self) -> int:
        """Before the opening lead, a Whot: anything may follow."""
        return self._read_cards([self.view.top_card or "whot"], "topCard")[0]

    def _actions_on_top(self) -> list[str]:
        """Those that have the top card's number, even if they are off."""
        numbers = self.view.rules._action_numbers
        return [action for action in numbers if numbers[action] == number_of(self._top())]

    def _last_resort(self) -> Draft[WhotView]:
        fields, options = reader.rebuilt(self.view, self.view.rules._compiled, self.allowed)
        view = WhotView(rules=with_options(self.view.rules, options), **fields)
        return Draft(view, {"pending_pick", "history"})

    def _salvage(self, rebuilt: WhotView) -> Iterator[Repair]:
        if not rebuilt.discards:
            yield Repair({"discards": self._sound_discards(rebuilt)})
        if not rebuilt.history:
            yield Repair({"history": self._sound_history(rebuilt)})


def _without_debt(view: WhotView) -> WhotView:
    """While doubling, the top card is left to say what the next seat will owe."""
    return replace(view, pending_pick=None if view.doubling else 0)


def _sound_turn(turn: Turn) -> Turn:
    move = as_move(turn.move)
    if move.call is not None and whot_cards.read(move.card, "card") < whot.FIRST_WHOT:
        return turn._replace(move=Move(card=move.card))
    if whot_code(move) == whot.LAST_WHOT:
        raise InputError("call", "is required")
    return turn


def _suit(card: int) -> int:
    return whot.SUITED_CARDS[card][0] if card < whot.FIRST_WHOT else -1
