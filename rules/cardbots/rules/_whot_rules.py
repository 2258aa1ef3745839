"""The options of Whot."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

from cardbots.ext import whot
from cardbots.rules._cards import MOST_WHOTS, whot_cards, whot_numbered
from cardbots.rules._errors import RulesError, in_range
from cardbots.rules._options import Options, number

FEWEST_PLAYERS = 2
MOST_PLAYERS = 8

# In the order of the compiled enums.
_DEFENCES = ("stack", "none", "cancel")
_MATCHES = ("single", "elimination", "knockout")


@dataclass(frozen=True, kw_only=True, repr=False)
class WhotRules(Options):
    """A set of Whot rules. `WhotRules()` is the `standard` preset.

    >>> WhotRules.preset("british", hand_size=5)
    WhotRules(whots=4, hand_size=5)
    """

    whots: int = number(5, 0, MOST_WHOTS)
    hand_size: int = number(6, 3, 8)
    opening: Literal["lead", "turn-up"] = "lead"
    match: Literal["single", "elimination", "knockout"] = "elimination"
    match_limit: int = number(100, 1, 100_000)
    hold_on: bool = False
    pick_two: bool = False
    pick_three: bool = False
    defence: Literal["stack", "none", "cancel"] = "stack"
    whot_blocks_pick: bool = False
    suspension: bool = False
    star_eight_skips_two: bool = False
    general_market: bool = False
    play_again: Literal["matching", "any"] = "matching"
    finish_on_action: bool = True
    empty_market: Literal["reshuffle", "count"] = "reshuffle"
    voluntary_draw: bool = True
    max_turns: int = number(1000, 1, 10_000)

    PRESETS: ClassVar[Mapping[str, Mapping[str, object]]] = {
        "standard": {},
        "british": {"whots": 4},
        "nigerian": {
            "opening": "turn-up",
            "match": "single",
            "hold_on": True,
            "pick_two": True,
            "pick_three": True,
            "suspension": True,
            "general_market": True,
        },
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.star_eight_skips_two and not self.suspension:
            raise RulesError("starEightSkipsTwo", "needs suspension, which is off")

    def _check_table(self, players: int) -> None:
        in_range("players", players, FEWEST_PLAYERS, MOST_PLAYERS, RulesError)
        pack = self._pack.bit_count()
        if players * self.hand_size + (self.opening == "turn-up") >= pack:
            raise RulesError(
                "handSize",
                f"{self.hand_size} cards each for {players} players leave no market "
                f"from a pack of {pack}",
            )

    @cached_property
    def _pack(self) -> int:
        return (1 << whot.FIRST_WHOT + self.whots) - 1

    @cached_property
    def _effects(self) -> dict[str, int]:
        """The cards that carry each effect."""
        skip_two = self.star_eight_skips_two << whot_cards.read("star-8", "")
        return {
            "hold_on": self.hold_on * whot_numbered(1),
            "pick_two": self.pick_two * whot_numbered(2),
            "pick_three": self.pick_three * whot_numbered(5),
            "skip_one": self.suspension * whot_numbered(8) & ~skip_two,
            "skip_two": skip_two,
            "general_market": self.general_market * whot_numbered(14),
        }

    def _pick_of(self, card: int) -> int:
        """How many cards this card makes the next player owe."""
        effects = self._effects
        return 2 * (effects["pick_two"] >> card & 1) + 3 * (effects["pick_three"] >> card & 1)

    @cached_property
    def _plays_again(self) -> int:
        return self._effects["hold_on"] | self._effects["general_market"]

    def _frees_next_play(self, card: int) -> bool:
        return self.play_again == "any" and bool(self._plays_again >> card & 1)

    @cached_property
    def _compiled(self) -> whot.WhotOptions:
        return whot.WhotOptions(
            pack=self._pack,
            **self._effects,
            actions=sum(self._effects.values()),
            hand_size=self.hand_size,
            defence=_DEFENCES.index(self.defence),
            match=_MATCHES.index(self.match),
            match_limit=self.match_limit,
            max_turns=self.max_turns,
            turn_up=self.opening == "turn-up",
            whot_blocks_pick=self.whot_blocks_pick,
            play_again_any=self.play_again == "any",
            finish_on_action=self.finish_on_action,
            reshuffle=self.empty_market == "reshuffle",
            voluntary_draw=self.voluntary_draw,
        )


STANDARD_WHOT = WhotRules()
