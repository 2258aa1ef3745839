"""The options of Whist."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from cardbots.ext.whist.bindings import MOST_TRICKS, SHORT_DECK_HAND, Rules
from cardbots.rules.errors import RulesError
from cardbots.rules.option_kinds import Choice, ListOf, Number, Switch
from cardbots.rules.options import BaseRules, option
from cardbots.rules.whist.cards import WHIST_RANKS

MOST_ROUNDS = 200
_OH_HELL_HAND = 10
_POINTS = Number(0, 10_000)


@dataclass(frozen=True, kw_only=True, repr=False)
class WhistRules(BaseRules, presets=("standard", "romanian", "oh-hell")):
    """A set of Whist rules. `WhistRules()` is the `standard` preset.

    >>> WhistRules.preset("oh-hell", players=6).rounds
    (8, 7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7, 8)
    """

    players: int = option(4, Number(3, 6), "Rounds", "Players")
    deck: Literal["short", "full"] = option(
        "short",
        Choice({"short": "8 cards a player", "full": "All 52 cards"}),
        "Rounds",
        "Deck",
        "The short deck is the highest eight cards for each player.",
        presets={"oh-hell": "full"},
    )
    schedule: Literal["1-8-1", "8-1-8", "10-1-10"] = option(
        "1-8-1",
        Choice({"1-8-1": "1 to 8 to 1", "8-1-8": "8 to 1 to 8", "10-1-10": "10 to 1 to 10"}),
        "Rounds",
        "Cards per round",
        presets={"oh-hell": "10-1-10"},
        needs={"round_sizes": False},
    )
    round_sizes: tuple[int, ...] = option(
        (),
        ListOf(Number(1, MOST_TRICKS), MOST_ROUNDS),
        "Rounds",
        "Or your own rounds",
        "Your own schedule: the cards a player in each round.",
    )
    must_trump: bool = option(
        True,
        Switch(),
        "Play",
        "Must trump if unable to follow",
        "A player who cannot follow has to trump.",
        presets={"oh-hell": False},
    )
    hook: bool = option(
        True,
        Switch(),
        "Play",
        "Hook: bids may not add up to the tricks",
        "The last bid may not make the bids add up to the tricks.",
    )
    exact_base: int = option(
        50,
        _POINTS,
        "Scoring",
        "Points for an exact bid",
        "An exact bid scores `exactBase`, and `exactStep` for each trick bid.",
        presets={"romanian": 5, "oh-hell": 10},
    )
    exact_step: int = option(
        10, _POINTS, "Scoring", "Extra for each trick bid", presets={"romanian": 1, "oh-hell": 1}
    )
    miss_scoring: Literal["tricks-off", "tricks-won"] = option(
        "tricks-off",
        Choice({"tricks-off": "Loses per trick off", "tricks-won": "Gains per trick won"}),
        "Scoring",
        "A missed bid",
        "`tricks-off`: a miss *loses* `missStep` for each trick over or under. "
        "`tricks-won`: it *gains* `missStep` for each trick taken.",
        presets={"oh-hell": "tricks-won"},
        needs={"miss_step": True},
    )
    miss_step: int = option(
        10, _POINTS, "Scoring", "Points per trick in a miss", presets={"romanian": 1, "oh-hell": 1}
    )
    streak_length: int = option(
        0,
        Number(0, MOST_ROUNDS),
        "Streaks",
        "Streak length (0 for none)",
        "How many exact bids or misses in a row make a streak. 0 is no streaks.",
        presets={"romanian": 5},
    )
    streak_bonus: int = option(
        10,
        _POINTS,
        "Streaks",
        "Streak bonus",
        "Gained for a streak of exact bids.",
        needs={"streak_length": True},
    )
    streak_penalty: int = option(
        10,
        _POINTS,
        "Streaks",
        "Streak penalty",
        "Lost for a streak of misses.",
        needs={"streak_length": True},
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if max(self.rounds) > self._largest_hand:
            raise RulesError(
                "roundSizes" if self.round_sizes else "schedule",
                f"a round of {max(self.rounds)} cards cannot be dealt to {self.players} players "
                f"from the {self.deck} deck of {self._compiled.pack.bit_count()}",
            )

    @cached_property
    def rounds(self) -> tuple[int, ...]:
        """The cards per player in each round of a match."""
        if self.round_sizes:
            return self.round_sizes
        if self.schedule == "10-1-10":
            most = min(_OH_HELL_HAND, len(WHIST_RANKS) * 4 // self.players)
            return (*range(most, 1, -1), *range(1, most + 1))
        ones, eights = (1,) * self.players, (SHORT_DECK_HAND,) * self.players
        rising = tuple(range(2, SHORT_DECK_HAND))
        if self.schedule == "1-8-1":
            return ones + rising + eights + rising[::-1] + ones
        return eights + rising[::-1] + ones + rising + eights

    @cached_property
    def _compiled(self) -> Rules:
        return Rules(self._compiled_options())

    @cached_property
    def _largest_hand(self) -> int:
        return self._compiled.pack.bit_count() // self.players


STANDARD_WHIST = WhistRules()
