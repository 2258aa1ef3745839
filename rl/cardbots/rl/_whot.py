"""Whot's actions, observations and rewards. docs/rl.md describes each."""

import random
from collections.abc import Container, Mapping

from cardbots.rl._spec import Parts, RlSpec, Shapes, from_seat
from cardbots.rules import Penalty, WhotGame, WhotRules, WhotView
from cardbots.rules.move import WHOT, as_move
from cardbots.rules.whot.cards import MOST_WHOTS, WHOT_MOVES, whot_cards, whot_code, whot_suits

_WHOT = whot_cards.read(WHOT, "card")
_KINDS = _WHOT + 1
_PACK = len(whot_cards.names)
_RECALLED = 16


class WhotRlSpec(RlSpec[WhotGame, WhotView]):
    moves = tuple(WHOT_MOVES[code] for code in range(len(WHOT_MOVES)))

    def shapes(self, players: int) -> Shapes:
        return {
            "hand": (_KINDS,),
            "top_card": (_KINDS,),
            "called_suit": (len(whot_suits.names),),
            "discards": (_KINDS,),
            "just_drew": (_KINDS,),
            "pending_pick": (1,),
            "going_again": (1,),
            "doubling": (1,),
            "hand_sizes": (players,),
            "market_size": (1,),
            "turn": (1,),
            "scores": (players,),
            "history_seats": (_RECALLED, players),
            "history_moves": (_RECALLED, len(self.moves)),
        }

    def players(self, view: WhotView) -> int:
        return len(view.hand_sizes)

    def fill(self, parts: Parts, view: WhotView) -> None:
        rules, me = view.rules, view.seat
        for name, cards in ("hand", view.hand), ("discards", view.discards):
            kinds = [whot_cards.read(card, "card") for card in cards]
            parts[name][kinds] = 1
            parts[name][_WHOT] = kinds.count(_WHOT) / MOST_WHOTS
        for name, text, vocabulary in (
            ("top_card", view.top_card, whot_cards),
            ("called_suit", view.called_suit, whot_suits),
            ("just_drew", view.just_drew, whot_cards),
        ):
            if text is not None:
                parts[name][vocabulary.read(text, name)] = 1
        parts["pending_pick"][0] = (view.pending_pick or 0) / _PACK
        parts["going_again"][0] = bool(view.going_again)
        parts["doubling"][0] = bool(view.doubling)
        parts["hand_sizes"][:] = from_seat(me, view.hand_sizes, _PACK)
        parts["market_size"][0] = (view.market_size or 0) / _PACK
        parts["turn"][0] = (view.turn or 0) / rules.max_turns
        parts["scores"][:] = from_seat(me, view.scores, rules.match_limit)
        turns = (turn for turn in reversed(view.history) if not isinstance(turn, Penalty))
        for age, turn in zip(range(_RECALLED), turns, strict=False):
            parts["history_seats"][age, turn.seat - me] = 1  # A negative index wraps.
            parts["history_moves"][age, whot_code(as_move(turn.move))] = 1

    def deal(self, rules: WhotRules, players: int, rng: random.Random) -> WhotGame:
        return WhotGame(rules, players=players, seed=rng.getrandbits(128))

    def settle(self, game: WhotGame) -> tuple[Mapping[int, float], Container[int]]:
        leaving = range(game.players) if game.is_over else game.results[-1].eliminated
        winners = game.outcome.winners if game.is_over else ()
        shares = {seat: 1 / len(winners) if seat in winners else 0 for seat in leaving}
        rivals = game.players - 1
        return {seat: share - (1 - share) / rivals for seat, share in shares.items()}, leaving

    def describe(self, view: WhotView) -> list[str]:
        call = f", {view.called_suit} called" if view.called_suit else ""
        debt = f", {view.pending_pick} owed" if view.pending_pick else ""
        return [
            f"Top card: {view.top_card or '-'}{call}{debt}",
            f"Cards held: {' '.join(map(str, view.hand_sizes))}; market {view.market_size}",
        ]
