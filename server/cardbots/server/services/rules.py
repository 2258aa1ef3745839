"""`RulesService`: each call opens the host's record, and answers from the game in it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cardbots.agents import StopFlag
from cardbots.rules import Game, IllegalMoveError, InputError, replay
from cardbots.rules.errors import in_range
from cardbots.rules.registry import GAMES
from cardbots.server.services.call import Call
from cardbots.server.services.record_size import check_can_finish, record_text
from cardbots.v1 import rules_service_pb2 as pb
from cardbots.v1.game_pb2 import View
from cardbots.wire import (
    game_from_setup,
    game_to_proto,
    given,
    move_from_proto,
    move_to_proto,
    options_to_proto,
    presets_to_proto,
    record_from_text,
    view_from_proto,
    view_to_proto,
)
from cardbots.wire.errors import DeadlineError

# Room for some 300 matches of Whist. A game in memory takes about 20 times its record.
_CACHED_CHARACTERS = 2 << 20


class _RecentGames:
    """Recent games by their records, so that a move does not cost a replay of the whole match.

    It only saves time: a game that is not here is replayed, with the same result.
    """

    def __init__(self) -> None:
        self._games: dict[str, Game] = {}
        self._characters = 0
        self._lock = threading.Lock()

    def take(self, record: str) -> Game | None:
        """A game is taken out while it is in use, so no two calls ever share one."""
        with self._lock:
            if game := self._games.pop(record, None):
                self._characters -= len(record)
            return game

    def put(self, record: str, game: Game) -> None:
        with self._lock:
            self._characters += len(record) * (record not in self._games)
            self._games[record] = game
            while self._characters > _CACHED_CHARACTERS:
                oldest = next(iter(self._games))
                self._characters -= len(oldest)
                del self._games[oldest]


def _replayed(record: str, stop: StopFlag) -> Game:
    for game, _ in replay(record_from_text(record)):  # noqa: B007 (the last one is wanted)
        if stop.is_set():
            raise DeadlineError("the call ended before its record was read")
    return game


class Rules:
    """Its methods run on worker threads, as a long record takes a while to replay."""

    def __init__(self, most_request_bytes: int) -> None:
        self._most_request_bytes = most_request_bytes
        self._recent = _RecentGames()

    def start_game(self, request: pb.StartGameRequest, _call: Call) -> pb.GameState:
        check_can_finish(game := game_from_setup(request), self._most_request_bytes)
        return self._state_of(game, finished_before=0)

    def apply_move(self, request: pb.ApplyMoveRequest, call: Call) -> pb.GameState:
        move = move_from_proto(request.move)
        game = self._recent.take(request.record) or _replayed(request.record, call.stop)
        finished_before = len(game.results)
        try:
            if request.HasField("seat") and not game.is_over:
                seat = in_range("seat", request.seat, 0, game.players - 1, InputError)
                if seat != game.to_move:
                    cause = f"it is seat {game.to_move}'s turn, not seat {seat}'s"
                    raise IllegalMoveError("seat", cause)
            game.play(move)
        except InputError:
            self._recent.put(request.record, game)
            raise
        return self._state_of(game, finished_before)

    def get_game(self, request: pb.GetGameRequest, call: Call) -> pb.GameState:
        with self._borrow(request.record, call.stop) as game:
            return game_to_proto(game, request.record, moves_from=0)

    def get_view(self, request: pb.GetViewRequest, call: Call) -> View:
        with self._borrow(request.record, call.stop) as game:
            return view_to_proto(game.view(given(request, "seat")))

    def list_legal_moves(
        self, request: pb.ListLegalMovesRequest, call: Call
    ) -> pb.ListLegalMovesResponse:
        if request.WhichOneof("position") is None:
            raise InputError("", f"the request needs a position: give record, {' or '.join(GAMES)}")
        if request.HasField("record"):
            with self._borrow(request.record, call.stop) as game:
                moves, seat = game.legal_moves(), None if game.is_over else game.to_move
        else:
            view = view_from_proto(request)
            moves, seat = view.legal_moves(), view.seat
        return pb.ListLegalMovesResponse(moves=map(move_to_proto, moves), seat=seat)

    def list_presets(self, _request: object, _call: Call) -> pb.ListPresetsResponse:
        return presets_to_proto()

    def list_options(self, _request: object, _call: Call) -> pb.ListOptionsResponse:
        return options_to_proto()

    @contextmanager
    def _borrow(self, record: str, stop: StopFlag) -> Iterator[Game]:
        game = self._recent.take(record) or _replayed(record, stop)
        try:
            yield game
        finally:
            self._recent.put(record, game)

    def _state_of(self, game: Game, finished_before: int) -> pb.GameState:
        record = record_text(game)
        state = game_to_proto(game, record, moves_from=finished_before)
        self._recent.put(record, game)
        return state
