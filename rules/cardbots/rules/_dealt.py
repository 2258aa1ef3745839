"""Reads the parts of a game record, and the cards of its deals."""

from collections.abc import Callable
from typing import Any, TypeVar

from cardbots.rules.cards import Vocabulary
from cardbots.rules.errors import InputError, RecordError, UnreadableError, counted, quote
from cardbots.rules.options import BaseRules

_T = TypeVar("_T")
_Rules = TypeVar("_Rules", bound=BaseRules)
_JSON_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}

Json = dict[str, Any]


def expect(value: object, kind: type[_T], field: str) -> _T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RecordError(field, f"must be {_JSON_KINDS[kind]}")
    return value


def member(data: object, key: str, kind: type[_T], parent: str = "") -> _T:
    return expect(expect(data, dict, parent.rstrip(".")).get(key), kind, parent + key)


def recorded_rules(kind: type[_Rules], record: Json) -> _Rules:
    options = member(record, "rules", dict)
    try:
        return kind.from_options(options)
    except InputError as error:
        raise error.within("rules") from None


class DealtCards:
    """Reads the cards of one deal, each of which must come out of `available`."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        available: int,
        deal: object,
        index: int,
        take: Callable[[int, int], int] = lambda card, available: available & 1 << card,
    ) -> None:
        """`take` finds a card's bit among those available, for a pack with copies of one."""
        self._take = take
        self._vocabulary = vocabulary
        self.available = available
        self.where = f"deals[{index}]"
        self.deal = expect(deal, dict, self.where)

    def one(self, text: object, field: str) -> int:
        field = f"{self.where}.{field}"
        try:
            card = self._vocabulary.read(text, field)
        except UnreadableError as error:
            raise RecordError(field, error.cause) from None
        if not (taken := self._take(card, self.available)):
            raise RecordError(field, f"{quote(text)} is not among the cards left to deal")
        self.available ^= taken
        return taken.bit_length() - 1

    def some(self, texts: object, size: int, field: str) -> list[int]:
        if not isinstance(texts, list) or len(texts) != size:
            raise RecordError(f"{self.where}.{field}", f"must list {counted(size, 'card')}")
        return [self.one(text, f"{field}[{index}]") for index, text in enumerate(texts)]

    def hands(self, sizes: list[int]) -> list[list[int]]:
        hands = member(self.deal, "hands", list, f"{self.where}.")
        if len(hands) != len(sizes):
            raise RecordError(f"{self.where}.hands", f"must list {len(sizes)} hands")
        return [self.some(hands[seat], size, f"hands[{seat}]") for seat, size in enumerate(sizes)]

    def face_up(self, key: str, *, expected: bool) -> int | None:
        if expected:
            return self.one(self.deal.get(key), key)
        if self.deal.get(key) is not None:
            raise RecordError(f"{self.where}.{key}", "no card is turned up in this deal")
        return None
