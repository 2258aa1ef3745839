"""Whist's actions, observations and rewards. docs/rl.md describes each."""

import functools
import random
from collections.abc import Container, Mapping

from cardbots.rl._spec import Parts, RlSpec, Shapes, from_seat
from cardbots.rules import WhistGame, WhistRules, WhistView
from cardbots.rules.whist.cards import (
    WHIST_BIDS,
    WHIST_PLAYS,
    whist_cards,
    whist_suits,
)
from cardbots.rules.whist.options import largest_score
from cardbots.rules.whist.position import WhistPosition

_PLACES = {code: place for place, code in enumerate(WHIST_PLAYS)}
_CARDS, _SUITS = len(_PLACES), len(whist_suits.names)
_RANKS = _CARDS // _SUITS


class WhistRlSpec(RlSpec[WhistGame, WhistView]):
    moves = (*WHIST_PLAYS.values(), *WHIST_BIDS.values())

    def shapes(self, players: int) -> Shapes:
        return {
            "hand": (_CARDS,),
            "trump_suit": (_SUITS,),
            "trump_card": (_CARDS,),
            "foreheads": (players, _CARDS),
            "trick": (players, _CARDS),
            "played": (players, _CARDS),
            "lacks": (players, _SUITS),
            "leader": (players,),
            "starter": (players,),
            "has_bid": (players,),
            "bids": (players,),
            "tricks_won": (players,),
            "cards_per_player": (max(WHIST_BIDS),),
            "round": (1,),
            "scores": (players,),
            "streaks": (players,),
        }

    def players(self, view: WhistView) -> int:
        return view.rules.players

    def fill(self, parts: Parts, view: WhistView) -> None:
        rules, me, size = view.rules, view.seat, view.cards_per_player
        # A negative index wraps, so `seat - me` counts clockwise from this seat.
        parts["hand"][list(map(_place, view.hand))] = 1
        if (trump := _trump(view)) is not None:
            parts["trump_suit"][trump] = 1
        if view.trump_card is not None:
            parts["trump_card"][_place(view.trump_card)] = 1
        if not view.hand:
            for seat, card in view.visible_cards:
                parts["foreheads"][seat - me, _place(card)] = 1
        _fill_tricks(parts, view, trump)
        parts["starter"][view.starter - me] = 1
        for seat, bid in view.bids:
            parts["has_bid"][seat - me] = 1
            parts["bids"][seat - me] = bid / size
        parts["tricks_won"][:] = from_seat(
            me, view.tricks_won or WhistPosition(view).state.won, size
        )
        parts["cards_per_player"][size - 1] = 1
        parts["round"][0] = (view.round or 0) / len(rules.rounds)
        parts["scores"][:] = from_seat(me, view.scores, _score_unit(rules))
        parts["streaks"][:] = from_seat(me, view.streaks, rules.streak_length or 1)

    def deal(self, rules: WhistRules, players: int, rng: random.Random) -> WhistGame:
        return WhistGame(rules, seed=rng.getrandbits(128), starter=rng.randrange(players))

    def settle(self, game: WhistGame) -> tuple[Mapping[int, float], Container[int]]:
        points = game.results[-1].points
        leads = [own - (sum(points) - own) / (game.players - 1) for own in points]
        return dict(enumerate(leads)), range(game.players if game.is_over else 0)

    def describe(self, view: WhistView) -> list[str]:
        bids = dict(view.bids)
        trick = view.plays[_finished_plays(view) :]
        return [
            f"Round {view.round}, trump {view.trump_card or view.trump_suit or 'none'}",
            f"Bids: {' '.join(str(bids.get(seat, '-')) for seat in range(view.rules.players))}",
            f"Tricks: {' '.join(map(str, view.tricks_won))}",
            f"On the table: {' '.join(card for _, card in trick or view.visible_cards) or '-'}",
        ]


def _place(card: str) -> int:
    return _PLACES[whist_cards.read(card, "card")]


def _trump(view: WhistView) -> int | None:
    if view.trump_card is not None:
        return _place(view.trump_card) // _RANKS
    return None if view.trump_suit is None else whist_suits.read(view.trump_suit, "trumpSuit")


def _finished_plays(view: WhistView) -> int:
    return len(view.plays) - len(view.plays) % view.rules.players


def _fill_tricks(parts: Parts, view: WhistView, trump: int | None) -> None:
    finished, led = _finished_plays(view), 0
    for index, (seat, card) in enumerate(view.plays):
        row, place = seat - view.seat, _place(card)
        suit = place // _RANKS
        parts["played" if index < finished else "trick"][row, place] = 1
        if index == finished:
            parts["leader"][row] = 1
        if index % view.rules.players == 0:
            led = suit
        elif suit != led:
            parts["lacks"][row, led] = 1
            if view.rules.must_trump and trump not in (None, suit):
                parts["lacks"][row, trump] = 1


@functools.lru_cache(maxsize=64)
def _score_unit(rules: WhistRules) -> int:
    return sum(largest_score(rules, size) for size in rules.rounds) or 1
