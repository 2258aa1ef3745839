"""Reads game records. One replays from the cards in it; its seed deals only what comes after."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from cardbots.rules._cards import Vocabulary, bit_set, take_whot_card, whist_cards, whot_cards
from cardbots.rules._errors import (
    IllegalMoveError,
    InputError,
    RecordError,
    UnreadableError,
    counted,
    quote,
    shown,
)
from cardbots.rules._game import RECORD_FORMAT, RECORD_VERSION, Json
from cardbots.rules._move import Move
from cardbots.rules._whist_game import WhistGame
from cardbots.rules._whist_rules import WhistRules
from cardbots.rules._whot_game import Layout, WhotGame
from cardbots.rules._whot_rules import WhotRules

Game = WhistGame | WhotGame
Rules = WhistRules | WhotRules

_T = TypeVar("_T")
_Rules = TypeVar("_Rules", WhistRules, WhotRules)
_JSON_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


def load_game(record: Mapping[str, Any]) -> Game:
    """The game that `record()` described, ready to go on. Every card and move is checked.

    >>> game = WhistGame(seed=1)
    >>> game.play("bid 1")
    >>> load_game(game.record()).view() == game.view()
    True
    """
    *_, (game, _) = replay(record)
    return game


def replay(record: Mapping[str, Any]) -> Iterator[tuple[Game, Move | None]]:
    """Yield the game before each recorded move, with that move; then after the last, with `None`.

    It is one game object throughout, and it moves on when the next item is asked for.
    """
    try:
        game = _open(record)
        for index, deal in enumerate(record["deals"]):
            if len(game._deals) != index + 1:
                raise RecordError(f"deals[{index}]", "the moves before it do not lead to this deal")
            for turn, text in enumerate(_field(deal, "moves", list, f"deals[{index}].")):
                where = f"deals[{index}].moves[{turn}]"
                if len(game.results) > index:
                    raise RecordError(where, "comes after the end of its deal")
                move = Move.parse(_expect(text, str, where))
                yield game, move
                _play(game, move, where)
            made = game._deals[index].get("reshuffles")
            if made is not None and len(made) < len(deal["reshuffles"]):
                raise RecordError(f"deals[{index}].reshuffles", "lists more than the moves make")
    except InputError as error:
        raise RecordError(error.field, error.cause).within("record") from None
    game._recorded = []  # From here on, the seed shuffles.
    yield game, None


def _play(game: Game, move: Move, where: str) -> None:
    try:
        game.play(move)
    except (IllegalMoveError, UnreadableError) as error:
        raise RecordError(where, error.cause) from None


def _expect(value: object, kind: type[_T], field: str) -> _T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RecordError(field, f"must be {_JSON_KINDS[kind]}")
    return value


def _field(data: object, key: str, kind: type[_T], parent: str = "") -> _T:
    return _expect(_expect(data, dict, parent.rstrip(".")).get(key), kind, parent + key)


def _open(record: Mapping[str, Any]) -> "_RecordedWhist | _RecordedWhot":
    if not isinstance(record, Mapping) or record.get("format") != RECORD_FORMAT:
        raise RecordError("format", f'must be "{RECORD_FORMAT}": this is not a game record')
    record = dict(record)
    if (version := _field(record, "version", int)) != RECORD_VERSION:
        advice = ": upgrade cardbots" * (version > RECORD_VERSION)
        cause = f"is {shown(version)}, but this release reads {RECORD_VERSION}{advice}"
        raise RecordError("version", cause)
    if not _field(record, "deals", list):
        raise RecordError("deals", "is empty, but every game has a first deal")
    if record.get("game") == "whist":
        return _RecordedWhist(record)
    if record.get("game") == "whot":
        return _RecordedWhot(record)
    raise RecordError("game", 'must be "whist" or "whot"')


def _rules(kind: type[_Rules], record: Json) -> _Rules:
    options = _field(record, "rules", dict)
    try:
        return kind.from_options(options)
    except InputError as error:
        raise error.within("rules") from None


class _Cards:
    """Reads the cards of one deal, each of which must come out of `available`."""

    def __init__(self, vocabulary: Vocabulary, available: int, deal: object, index: int) -> None:
        self._vocabulary = vocabulary
        self.available = available
        self.where = f"deals[{index}]"
        self.deal = _expect(deal, dict, self.where)

    def one(self, text: object, field: str) -> int:
        field = f"{self.where}.{field}"
        try:
            card = self._vocabulary.read(text, field)
        except UnreadableError as error:
            raise RecordError(field, error.cause) from None
        if self._vocabulary is whot_cards:
            taken = take_whot_card(card, self.available)
        else:
            taken = self.available & 1 << card
        if not taken:
            raise RecordError(field, f"{quote(text)} is not among the cards left to deal")
        self.available ^= taken
        return taken.bit_length() - 1

    def some(self, texts: object, size: int, field: str) -> list[int]:
        if not isinstance(texts, list) or len(texts) != size:
            raise RecordError(f"{self.where}.{field}", f"must list {counted(size, 'card')}")
        return [self.one(text, f"{field}[{index}]") for index, text in enumerate(texts)]

    def hands(self, sizes: list[int]) -> list[int]:
        hands = _field(self.deal, "hands", list, f"{self.where}.")
        if len(hands) != len(sizes):
            raise RecordError(f"{self.where}.hands", f"must list {len(sizes)} hands")
        return [
            bit_set(self.some(hands[seat], size, f"hands[{seat}]"))
            for seat, size in enumerate(sizes)
        ]

    def face_up(self, key: str, *, expected: bool) -> int | None:
        if expected:
            return self.one(self.deal.get(key), key)
        if self.deal.get(key) is not None:
            raise RecordError(f"{self.where}.{key}", "no card is turned up in this deal")
        return None


class _RecordedWhist(WhistGame):
    def __init__(self, record: Json) -> None:
        self._recorded = list(record["deals"])
        starter = _field(record, "starter", int)
        super().__init__(_rules(WhistRules, record), seed=record.get("seed"), starter=starter)

    def _deal(self, size: int) -> tuple[list[int], int | None]:
        index = len(self._deals)
        if index >= len(self._recorded):
            return super()._deal(size)
        cards = _Cards(whist_cards, self.rules._deck, self._recorded[index], index)
        hands = cards.hands([size] * self.players)
        return hands, cards.face_up("trumpCard", expected=self.rules._has_trump(size))


class _RecordedWhot(WhotGame):
    def __init__(self, record: Json) -> None:
        self._recorded = list(record["deals"])
        super().__init__(
            _rules(WhotRules, record),
            players=_field(record, "players", int),
            seed=record.get("seed"),
            dealer=_field(record, "dealer", int),
        )

    def _deal(self) -> Layout:
        index, rules = len(self._deals), self.rules
        if index >= len(self._recorded):
            return super()._deal()
        cards = _Cards(whot_cards, rules._pack, self._recorded[index], index)
        _field(cards.deal, "reshuffles", list, f"{cards.where}.")
        hands = cards.hands([rules.hand_size * (s in self._seats) for s in range(self.players)])
        top = cards.face_up("topCard", expected=rules.opening == "turn-up")
        if top is not None and not rules._compiled.starters >> top & 1:
            cause = "a Whot or an action card cannot start the pile"
            raise RecordError(f"{cards.where}.topCard", cause)
        market = cards.some(cards.deal.get("market"), cards.available.bit_count(), "market")
        return Layout(hands, top, market)

    def _reshuffle(self, discards: int) -> list[int]:
        index, done = len(self._deals) - 1, len(self._deals[-1]["reshuffles"])
        if index >= len(self._recorded):
            return super()._reshuffle(discards)
        cards = _Cards(whot_cards, discards, self._recorded[index], index)
        if done >= len(cards.deal["reshuffles"]):
            raise RecordError(f"{cards.where}.reshuffles", "lists fewer than the moves make")
        market = cards.deal["reshuffles"][done]
        return cards.some(market, discards.bit_count(), f"reshuffles[{done}]")
