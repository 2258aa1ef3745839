"""The options of Whist."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal

from cardbots.ext.whist import WhistOptions
from cardbots.rules._cards import WHIST_RANKS, whist_deck
from cardbots.rules._errors import RulesError
from cardbots.rules._move import MOST_TRICKS
from cardbots.rules._options import Options, number

MOST_ROUNDS = 200
_MOST_POINTS = 10_000
_SHORT_DECK_HAND = 8
_OH_HELL_HAND = 10


@dataclass(frozen=True, kw_only=True, repr=False)
class WhistRules(Options):
    """A set of Whist rules. `WhistRules()` is the `standard` preset.

    >>> WhistRules.preset("oh-hell", players=6).rounds
    (8, 7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7, 8)
    """

    players: int = number(4, 3, 6)
    deck: Literal["short", "full"] = "short"
    schedule: Literal["1-8-1", "8-1-8", "10-1-10"] = "1-8-1"
    round_sizes: tuple[int, ...] = field(
        default=(), metadata={"range": (1, MOST_TRICKS), "longest": MOST_ROUNDS}
    )
    must_trump: bool = True
    hook: bool = True
    exact_base: int = number(50, 0, _MOST_POINTS)
    exact_step: int = number(10, 0, _MOST_POINTS)
    miss_scoring: Literal["tricks-off", "tricks-won"] = "tricks-off"
    miss_step: int = number(10, 0, _MOST_POINTS)
    streak_length: int = number(0, 0, MOST_ROUNDS)
    streak_bonus: int = number(10, 0, _MOST_POINTS)
    streak_penalty: int = number(10, 0, _MOST_POINTS)

    PRESETS: ClassVar[Mapping[str, Mapping[str, object]]] = {
        "standard": {},
        "romanian": {"exact_base": 5, "exact_step": 1, "miss_step": 1, "streak_length": 5},
        "oh-hell": {
            "deck": "full",
            "schedule": "10-1-10",
            "must_trump": False,
            "exact_base": 10,
            "exact_step": 1,
            "miss_scoring": "tricks-won",
            "miss_step": 1,
        },
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if max(self.rounds) > self._largest_hand:
            raise RulesError(
                "roundSizes" if self.round_sizes else "schedule",
                f"a round of {max(self.rounds)} cards cannot be dealt to {self.players} players "
                f"from the {self.deck} deck of {self._deck.bit_count()}",
            )

    @cached_property
    def rounds(self) -> tuple[int, ...]:
        """The cards per player in each round of a match."""
        if self.round_sizes:
            return self.round_sizes
        if self.schedule == "10-1-10":
            most = min(_OH_HELL_HAND, len(WHIST_RANKS) * 4 // self.players)
            return (*range(most, 1, -1), *range(1, most + 1))
        ones, eights = (1,) * self.players, (_SHORT_DECK_HAND,) * self.players
        rising = tuple(range(2, _SHORT_DECK_HAND))
        if self.schedule == "1-8-1":
            return ones + rising + eights + rising[::-1] + ones
        return eights + rising[::-1] + ones + rising + eights

    @cached_property
    def _ranks(self) -> int:
        return len(WHIST_RANKS) if self.deck == "full" else _SHORT_DECK_HAND * self.players // 4

    @cached_property
    def _deck(self) -> int:
        return whist_deck(self._ranks)

    @cached_property
    def _largest_hand(self) -> int:
        return self._deck.bit_count() // self.players

    def _has_trump(self, cards_per_player: int) -> bool:
        return cards_per_player * self.players < self._deck.bit_count()

    @cached_property
    def _compiled(self) -> WhistOptions:
        return WhistOptions(
            deck=self._deck,
            players=self.players,
            must_trump=self.must_trump,
            hook=self.hook,
            exact_base=self.exact_base,
            exact_step=self.exact_step,
            miss_pays_tricks_won=self.miss_scoring == "tricks-won",
            miss_step=self.miss_step,
            streak_length=self.streak_length,
            streak_bonus=self.streak_bonus,
            streak_penalty=self.streak_penalty,
        )


STANDARD_WHIST = WhistRules()
