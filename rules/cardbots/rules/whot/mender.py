"""How a Whot view is mended, and what it hints about the rules."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from cardbots.ext.whot import bindings as whot
from cardbots.rules.cards import members
from cardbots.rules.errors import InputError
from cardbots.rules.mender import Changes, Mender, Repair, within
from cardbots.rules.move import as_move
from cardbots.rules.whot.cards import MOST_WHOTS, take_whot_card, whot_cards, whot_suits
from cardbots.rules.whot.options import FEWEST_PLAYERS, MOST_PLAYERS, MOST_TURNS, WhotRules
from cardbots.rules.whot.position import WhotPosition
from cardbots.rules.whot.view import Penalty, Turn, WhotView

# A rebuilt position keeps within one pack, and leaves a market.
_LARGEST_HAND = 30
_CARDS_IN_HANDS = 47
_LARGEST_DEBT = 54
# Enough of a history to show who is next and what is owed: a turn of every seat.
_LATEST_TURNS = MOST_PLAYERS

_DECIDING_OTHERWISE = {"voluntary_draw", "play_again", "empty_market", "whots"}
_DECIDING_ON_A_DEBT = {
    *("defence", "pick_two_defence", "pick_three_defence", "general_market_defence"),
    *("mixed_defence", "whot_blocks_pick", "empty_market", "whots"),
}

_NO_HISTORY = Repair({"history": (), "turn": None})
_RULES_FOR_A_DEBT: dict[int, Changes] = {
    2: {"pick_two": True},
    5: {"pick_three": True},
    14: {"general_market": True, "general_market_defence": "cancel"},
}


class WhotMender(Mender[WhotView]):
    game = "whot"
    cards = whot_cards
    rule_bound_fields = ("history", "seat", "discards", "marketSize", "topCard", "justDrew")
    _unexplained_debt = 0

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

    @classmethod
    def options_deciding_moves(cls, view: WhotView) -> Set[str]:
        return _DECIDING_ON_A_DEBT if view.pending_pick else _DECIDING_OTHERWISE

    @classmethod
    def abridged(cls, view: WhotView) -> WhotView:
        turn = view.turn or sum(not isinstance(entry, Penalty) for entry in view.history)
        return replace(view, history=view.history[-_LATEST_TURNS:], turn=turn or None)

    @classmethod
    def bears_out(cls, view: WhotView, rules: WhotRules) -> bool:
        """The history and the general markets in it account for the size of every hand."""
        sends_to_market = rules.general_market and rules.general_market_defence == "none"
        dealt = list(view.hand_sizes)
        for turn in view.history:
            if isinstance(turn, Penalty):
                dealt[turn.seat] -= turn.cards
            elif (move := as_move(turn.move)).draw:
                dealt[turn.seat] -= 1 if turn.drawn is None else turn.drawn
            elif move.card is not None:
                # Only the differences matter, so the others' card is booked to this seat.
                is_market = sends_to_market and _number(whot_cards.read(move.card, "card")) == 14
                dealt[turn.seat] += 1 + is_market
        return len({cards for cards, size in zip(dealt, view.hand_sizes, strict=True) if size}) == 1

    def _position(self) -> WhotPosition:
        position = WhotPosition(self.view)
        if self._unexplained_debt and self.view.top_card is not None:
            position.owe(self._unexplained_debt)
        return position

    def _repairs(self, field: str) -> Iterator[Repair]:
        view = self.view
        match field:
            case "history" | "turn" | "seat":
                yield _NO_HISTORY
            case "pendingPick":
                yield from self._debt_repairs()
            case "goingAgain":
                yield Repair({"going_again": False})
                yield _NO_HISTORY
            case "calledSuit":
                is_wild = self._top() == whot.FIRST_WHOT
                yield Repair({"called_suit": self._likely_call() if is_wild else None})
            case "doubling":
                yield Repair(rules={"double_decking": True})
                yield _NO_HISTORY
            case "justDrew":
                yield Repair(
                    rules={"after_draw": "may-play"} if view.rules.after_draw == "end" else {}
                )
                yield _NO_HISTORY
            case "discards" | "marketSize":
                yield Repair(rules={"whots": MOST_WHOTS})
                yield Repair(rules={"empty_market": "play-on"} if view.market_size == 0 else {})
                yield Repair({"discards": ()} if field == "discards" else {"market_size": None})
            case "scores":
                yield Repair({"scores": ()})
            case "hand" | "handSizes":
                yield Repair(rules={"whots": MOST_WHOTS})
                yield Repair(rules={"match": "elimination"} if 0 in view.hand_sizes else {})
            case "topCard":
                opening = {"opening": "lead", "hand_size": len(view.hand)}
                yield Repair(rules={"whots": MOST_WHOTS} if view.top_card else opening)

    def _debt_repairs(self) -> Iterator[Repair]:
        view, top = self.view, self._top()
        if view.pending_pick is None:
            yield Repair({"pending_pick": self._likely_debt(top)})
        if view.pending_pick and not view.rules._compiled.pick(top):
            yield Repair(rules=_RULES_FOR_A_DEBT.get(_number(top), {}))
        yield _NO_HISTORY
        self._unexplained_debt = self._stated_debt()
        yield Repair({"pending_pick": 0})

    def _stated_debt(self) -> int:
        return 0 if self.given.doubling else within(self.given.pending_pick, 0, _LARGEST_DEBT)

    def _likely_debt(self, top: int) -> int:
        last = self.view.history[-1] if self.view.history else None
        was_drawn = isinstance(last, Turn) and as_move(last.move).draw
        plays_on = any(
            card < whot.FIRST_WHOT and _number(card) != _number(top) for card in self.listed
        )
        return 0 if was_drawn or plays_on else self.view.rules._compiled.pick(top)

    def _likely_call(self) -> str:
        if self.given.called_suit is not None:
            return whot_suits.names[whot_suits.read(self.given.called_suit, "whot.calledSuit")]
        held = {_suit(card) for card in self.hand}
        lacked = [suit for suit in whot_suits.names if suit not in held]
        listed = [_suit(card) for card in self.listed if card < whot.FIRST_WHOT]
        return whot_suits.names[[*listed, *lacked, 0][0]]

    def _top(self) -> int:
        """Before the opening lead, a Whot: anything may follow."""
        return self._read_cards([self.view.top_card or "whot"], "topCard")[0]

    def _rebuilt(self) -> WhotPosition:
        """The hand, the top card and the debt, with stand-ins for cards that one pack lacks."""
        view = self.given
        if len(view.hand_sizes) > MOST_PLAYERS:
            cause = f"seats more than the limit of {MOST_PLAYERS} players"
            raise InputError("whot.handSizes", cause)
        rules = replace(self.view.rules, whots=MOST_WHOTS, hand_size=3, empty_market="reshuffle")
        self._free = rules._compiled.pack
        hand = self._kept_hand(_LARGEST_HAND, self._take) or [self._take(0)]
        top = self._take(self._top())
        seat, sizes = self._seats(len(hand))
        self.view = WhotView(
            rules=replace(rules, match="elimination") if 0 in sizes else rules,
            seat=seat,
            hand=[whot_cards.names[card] for card in hand],
            hand_sizes=sizes,
            top_card=whot_cards.names[top],
            called_suit=self._likely_call() if top >= whot.FIRST_WHOT else None,
            pending_pick=0,
            going_again=False,
        )
        self._unexplained_debt = self._stated_debt()
        return self._position()

    def _seats(self, own_size: int) -> tuple[int, list[int]]:
        """The seat and the hand sizes, with the largest hands cut down to fit the pack."""
        sizes = [within(size, 0, _CARDS_IN_HANDS) for size in self.given.hand_sizes]
        sizes += [own_size] * (FEWEST_PLAYERS - len(sizes))
        seat = within(self.given.seat, 0, len(sizes) - 1)
        sizes[seat] = 0
        if not any(sizes):
            sizes[seat - 1] = own_size
        while sum(sizes) + own_size > _CARDS_IN_HANDS:
            sizes[sizes.index(max(sizes))] -= 1
        sizes[seat] = own_size
        return seat, sizes

    def _take(self, card: int) -> int:
        """The card, or if it is taken already, the free one most like it."""
        if not (taken := take_whot_card(card, self._free)):
            suit, actions = _suit(card), self.view.rules._compiled.actions

            def unlikeness(other: int) -> tuple[int, ...]:
                return other >= whot.FIRST_WHOT, _suit(other) != suit, actions >> other & 1

            taken = 1 << min(members(self._free), key=unlikeness)
        self._free ^= taken
        return taken.bit_length() - 1


def _suit(card: int) -> int:
    return whot.SUITED_CARDS[card][0] if card < whot.FIRST_WHOT else -1


def _number(card: int) -> int:
    return whot.SUITED_CARDS[card][1] if card < whot.FIRST_WHOT else -1
