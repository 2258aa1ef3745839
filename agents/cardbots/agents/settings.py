"""The settings table. Each field is a row, which configs, `tune`, the kernel and the docs read.

A game adds its own rows in a subclass. Compiled code gets a row's value by declaring a field of
the same name.
"""

import dataclasses
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar, get_args

from cardbots.agents.config import Number, OneOf, Reader, switch, text, whole
from cardbots.agents.personalities import DEFAULT_PERSONALITY, PERSONALITIES
from cardbots.rules.decision import MOST_ITERATIONS, MOST_TIME_MS

_T = TypeVar("_T")

Method = Literal["random", "heuristic", "ismcts", "guided"]
METHODS: tuple[Method, ...] = get_args(Method)

MOST_THREADS = 64
SHARE = Number(0, 1)
_SEARCHES: tuple[Method, ...] = ("ismcts", "guided")


class Setting(NamedTuple):
    read: Reader
    help: str
    """For the docs, in Markdown."""
    methods: tuple[Method, ...]
    """Those on which it has an effect."""
    tune: tuple[float, float] | None
    """The range in which `cardbots tune` should look."""


def setting(
    default: _T,
    read: Reader,
    help: str,
    *,
    methods: tuple[Method, ...] = ("guided",),
    tune: tuple[float, float] | None = None,
) -> _T:
    """Declare a field of a settings class as a row of its table."""
    row = Setting(read, help, methods, tune)
    return dataclasses.field(default=default, metadata={"row": row})


@dataclasses.dataclass(frozen=True, kw_only=True)
class Settings:
    """How an agent plays one game."""

    method: Method
    strength: float = setting(100.0, Number(0, 100), "A place on [the dial](#the-strength-dial).")
    personality: str = setting(
        DEFAULT_PERSONALITY, OneOf(tuple(PERSONALITIES)), "See [Personalities](#personalities)."
    )

    iterations: int = setting(
        1000,
        whole(1, MOST_ITERATIONS),
        "The most work for a move. One iteration guesses the hidden cards and plays a line out.",
        methods=_SEARCHES,
    )
    time_ms: float = setting(
        0.0,
        Number(0, MOST_TIME_MS),
        "A cap on the time, or 0 for none. The levels' caps are far above their usual time, so a "
        "level is the same on a slower machine.",
        methods=_SEARCHES,
    )
    threads: int = setting(
        1,
        whole(1, MOST_THREADS),
        "Splits the iterations evenly among independent trees. The count is part of what decides "
        "a seeded move.",
        methods=_SEARCHES,
    )
    exploration: float = setting(
        0.7,
        Number(0, 100),
        "How readily the tree tries moves that look worse. At 0 a level leaves its later moves to "
        "the network.",
        methods=_SEARCHES,
        tune=(0, 1.5),
    )

    networks: bool = setting(True, switch, "False puts the rules of thumb in the networks' place.")
    weights: str = setting(
        "",
        text,
        "A file of [your own networks](#training), relative to the config file. It goes in a "
        "game's table.",
    )
    prior_weight: float = setting(
        0.0,
        Number(0, 100_000),
        "How many iterations the network's own opinion of a move counts for.",
        tune=(0, 200),
    )
    thrift: float = setting(
        0.0,
        Number(0, 1000),
        "How readily it stops short of its `iterations` once the choice is clear. It is 0 wherever "
        "you name the `iterations` yourself, unless you name this beside them.",
    )
    inference: float = setting(
        0.0,
        Number(0, 0.99),
        "How far opponents are trusted to move sensibly, and not at random, when their cards are "
        "inferred. 0 deals uniformly. Above 0, a Whist seat whose score is as poor as `random`'s "
        "loses this trust.",
        tune=(0, 0.99),
    )
    tolerance: float = setting(
        0.05,
        Number(0.001, 10),
        "How large a mistake is no surprise in an opponent, in stakes or wins.",
        tune=(0.01, 0.2),
    )
    memory: float = setting(
        1.0, SHARE, "The chance of remembering each played card, and each seat's voids."
    )
    foresight: float = setting(
        1.0,
        SHARE,
        "How much its search counts beside a novice's habits. At 0 it plays by habit alone, and at "
        "0.2 it breaks a habit only where that clearly pays.",
    )
    carelessness: float = setting(
        0.0,
        SHARE,
        "How often it picks a worse move. At 0 it always plays its best. At 0.05, a move that "
        "loses 0.05 is picked half as often as the best one, and one that loses 0.15 never is.",
    )
    match_play: float = setting(
        1.0,
        SHARE,
        "How much winning the match counts beside points. It needs `scores` in the view, and in "
        "Whist `round`.",
        tune=(0, 1),
    )

    def in_effect(self) -> dict[str, object]:
        """The settings that matter to this method."""
        return {"method": self.method} | {
            name: getattr(self, name)
            for name, row in settings_table(type(self)).items()
            if self.method in row.methods
        }


def settings_table(kind: type[Settings]) -> Mapping[str, Setting]:
    return {f.name: f.metadata["row"] for f in dataclasses.fields(kind) if f.metadata}
