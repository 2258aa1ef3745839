"""Whole matches, as `RulesService` starts and shows them."""

from cardbots.rules import (
    DealResult,
    Game,
    InputError,
    RoundResult,
    WhistGame,
    WhistRules,
    WhotGame,
    WhotRules,
)
from cardbots.rules._whot_rules import FEWEST_PLAYERS
from cardbots.v1.rules_service_pb2 import GameState, ListPresetsResponse, StartGameRequest
from cardbots.wire._views import (
    Fields,
    all_options,
    given,
    move_to_proto,
    play_fields,
    rules_from_proto,
    turn_fields,
    view_fields,
)


def game_from_setup(request: StartGameRequest) -> Game:
    name, seed = request.WhichOneof("game"), given(request, "seed")
    if name is None:
        raise InputError("", 'the request needs a game: give whist or whot, as in {"whot": {}}')
    try:
        if name == "whist":
            rules = rules_from_proto(request.whist.rules, WhistRules, "rules")
            return WhistGame(rules, seed=seed, starter=request.whist.starter)
        setup = request.whot
        return WhotGame(
            rules_from_proto(setup.rules, WhotRules, "rules"),
            players=setup.players if setup.HasField("players") else FEWEST_PLAYERS,
            seed=seed,
            dealer=given(setup, "dealer"),
        )
    except InputError as error:
        # Only with the number of players known can a hand size prove too large.
        raise error.within(f"{name}.rules" if error.field == "handSize" else name) from None


def game_to_proto(game: Game, record: str, *, moves_from: int) -> GameState:
    """Finished rounds or deals list their moves from the index `moves_from` on."""
    sheet: Fields = {"rules": all_options(game.rules)}
    if isinstance(game, WhistGame):
        sheet["schedule"] = game.rules.rounds
        sheet["rounds"] = [_round(r, i >= moves_from) for i, r in enumerate(game.results)]
    else:
        sheet["deals"] = [_deal(deal, i >= moves_from) for i, deal in enumerate(game.results)]
    table: Fields = {"players": game.players, "scores": game.scores, game.name: sheet}
    state: Fields = {"record": record, "table": table}
    if game.is_over:
        table["outcome"] = {"places": game.outcome.places, "winners": game.outcome.winners}
    else:
        table["to_move"] = game.to_move
        state["view"] = view_fields(game.view())
        state["legal_moves"] = [move_to_proto(move) for move in game.legal_moves()]
    return GameState(**state)


def _round(result: RoundResult, with_moves: bool) -> Fields:
    return {
        "cards_per_player": result.cards_per_player,
        "starter": result.starter,
        "trump_card": result.trump_card,
        "bids": result.bids,
        "tricks_won": result.tricks_won,
        "points": result.points,
        "plays": play_fields(result.plays) if with_moves else None,
    }


def _deal(result: DealResult, with_moves: bool) -> Fields:
    return {
        "dealer": result.dealer,
        "ending": result.ending,
        "winners": result.winners,
        "hands": [{"cards": hand} for hand in result.hands],
        "points": result.points,
        "eliminated": result.eliminated,
        "history": turn_fields(result.history) if with_moves else None,
    }


def presets_to_proto() -> ListPresetsResponse:
    presets: Fields = {
        game: [{"preset": name} | all_options(kind.preset(name)) for name in kind.PRESETS]
        for game, kind in (("whist", WhistRules), ("whot", WhotRules))
    }
    return ListPresetsResponse(**presets)
