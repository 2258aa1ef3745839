"""Writes a match down step by step, in the format that conformance/README.md describes."""

from collections.abc import Iterator

from cardbots.rules._game import Json
from cardbots.rules._move import Move
from cardbots.rules._record import Game
from cardbots.rules._whist_game import WhistGame
from cardbots.rules._whot_game import WhotGame


def playthrough(game: Game, moves: Iterator[Move]) -> Json:
    """Play a new game to its end. Each move is asked for once the one before has been played."""
    deals = []
    while not game.is_over:
        deals.append(_play_deal(game, moves))
    return {
        "players": game.players,
        "deals": deals,
        "outcome": {"places": list(game.outcome.places), "scores": list(game.scores)},
    }


def _play_deal(game: Game, moves: Iterator[Move]) -> Json:
    index = len(game.results)
    deal = _dealt(game) | {"position": (position := _position(game))}
    steps: list[Json] = []
    while len(game.results) == index:
        legal, move = game.legal_moves(), next(moves)
        steps.append({"legal": list(map(str, legal)), "move": str(move)})
        game.play(move)
        if len(game.results) == index:
            before, position = position, _position(game)
            steps[-1]["next"] = _changes(before, position)
    if isinstance(game, WhotGame):
        deal["reshuffles"] = game._deals[index]["reshuffles"]
    return deal | {"steps": steps, "result": _result(game) | {"scores": list(game.scores)}}


def _dealt(game: Game) -> Json:
    if isinstance(game, WhistGame):
        view = game.view()
        return {
            "cardsPerPlayer": view.cards_per_player,
            "starter": view.starter,
            "trumpCard": view.trump_card,
        }
    market, top = list(game._deals[-1]["market"]), game._deals[-1]["topCard"]
    if top is not None:
        market.insert(game._passed_over, top)
    return {"dealer": game._dealer, "market": market}


def _position(game: Game) -> Json:
    hands = {str(seat): list(game.view(seat).hand) for seat in range(game.players)}
    table = _whist_table(game) if isinstance(game, WhistGame) else _whot_table(game)
    return {"toMove": game.to_move, **table, "hands": hands}


def _whist_table(game: WhistGame) -> Json:
    view = game.view()
    return {
        "bids": {str(seat): bid for seat, bid in view.bids},
        "trick": [card for _, card in view.plays[sum(view.tricks_won) * game.players :]],
        "tricksWon": list(view.tricks_won),
    }


def _whot_table(game: WhotGame) -> Json:
    view = game.view()
    return {
        "topCard": view.top_card,
        "calledSuit": view.called_suit,
        "pendingPick": view.pending_pick,
        "goingAgain": view.going_again,
        "marketSize": view.market_size,
    }


def _changes(before: Json, after: Json) -> Json:
    return {
        key: _changes(before[key], value) if isinstance(value, dict) else value
        for key, value in after.items()
        if value != before.get(key)
    }


def _result(game: Game) -> Json:
    if isinstance(game, WhistGame):
        last_round = game.results[-1]
        return {"tricksWon": list(last_round.tricks_won), "points": list(last_round.points)}
    deal = game.results[-1]
    return {
        "ending": deal.ending,
        "winners": list(deal.winners),
        "hands": {str(seat): list(hand) for seat, hand in enumerate(deal.hands)},
        "points": list(deal.points),
        "eliminated": list(deal.eliminated),
    }
