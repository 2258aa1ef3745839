"""The options of Whist."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from cardbots.ext.whist.bindings import MOST_ROUNDS as MOST_ROUNDS
from cardbots.ext.whist.bindings import MOST_TRICKS, Rules
from cardbots.rules.option_kinds import Choice, ListOf, Number, Switch
from cardbots.rules.options import BaseRules, option
from cardbots.rules.whist.cards import whist_suits
from cardbots.rules.whist.option_kinds import TRUMP, ScoreRow, ScoreRowKind

MOST_SCORE_ROWS = 2500  # Every bid and result of every round up to 18 cards.
FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
_POINTS = Number(0, 10_000)


@dataclass(frozen=True, kw_only=True, repr=False)
class WhistRules(BaseRules, presets=("standard", "romanian", "oh-hell")):
    """A set of Whist rules. `WhistRules()` is the `standard` preset.

    >>> WhistRules.preset("oh-hell", players=6).rounds
    (8, 7, 6, 5, 4, 3, 2, 1, 2, 3, 4, 5, 6, 7, 8)
    """

    players: int = option(
        4,
        Number(FEWEST_PLAYERS, MOST_PLAYERS),
        "Rounds",
        "Players",
        "Seven and eight need the full deck.",
    )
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
        "The rounds' sizes. It tops out at the largest round that the deck can deal.",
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
    one_card_rounds: Literal[
        "open", "forehead", "blind", "forehead-then-blind", "blind-then-forehead"
    ] = option(
        "open",
        Choice(
            {
                "open": "As any other",
                "forehead": "On the forehead",
                "blind": "Bid blind",
                "forehead-then-blind": "Forehead, then blind",
                "blind-then-forehead": "Blind, then forehead",
            }
        ),
        "Rounds",
        "One-card rounds",
        "While they are bid, under `forehead` each player sees every card but their own, and under "
        "`blind` nobody sees any. The last two change at the middle of the match.",
    )
    trump_from: Literal["stock", "dealer"] = option(
        "stock",
        Choice({"stock": "An undealt card", "dealer": "The dealer's last card"}),
        "Trumps",
        "The trump is set by",
        "`dealer`: the dealer's last card sets the trump, is seen by all, and stays in that hand.",
        needs={"trump_order": False},
    )
    no_trump_sizes: tuple[int, ...] = option(
        (),
        ListOf(Number(1, MOST_TRICKS), MOST_TRICKS),
        "Trumps",
        "Round sizes with no trump",
        "Rounds of these sizes have no trump, and no card is turned up.",
    )
    trump_order: tuple[str, ...] = option(
        (),
        ListOf(TRUMP, MOST_ROUNDS),
        "Trumps",
        "Trumps in a fixed order",
        "The trump of each round, repeated through the match. No card is turned up.",
    )
    must_trump: bool = option(
        True,
        Switch(),
        "Trumps",
        "Must trump if unable to follow",
        "A player who cannot follow has to trump.",
        presets={"oh-hell": False},
    )
    bidding: Literal["in-turn", "secret"] = option(
        "in-turn",
        Choice({"in-turn": "In turn", "secret": "In secret"}),
        "Bids",
        "Bids are made",
        "`secret`: nobody sees a bid until all are in, and there is no hook.",
    )
    hook: bool = option(
        True,
        Switch(),
        "Bids",
        "Hook: bids may not add up to the tricks",
        "The last bid may not make the bids add up to the tricks.",
        needs={"bidding": ("in-turn",)},
    )
    hook_from_size: int = option(
        1,
        Number(1, MOST_TRICKS),
        "Bids",
        "Smallest round with the hook",
        "The hook holds only in rounds of at least this many cards.",
        needs={"hook": True},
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
    exact_scoring: Literal["linear", "squared"] = option(
        "linear",
        Choice({"linear": "The bid", "squared": "The bid squared"}),
        "Scoring",
        "The extra grows with",
        "`squared`: an exact bid scores `exactBase` + `exactStep` * bid².",
        needs={"exact_step": True},
    )
    miss_scoring: Literal["tricks-off", "tricks-won", "triangular", "squared", "minus-bid"] = (
        option(
            "tricks-off",
            Choice(
                {
                    "tricks-off": "Loses per trick off",
                    "tricks-won": "Gains per trick won",
                    "triangular": "Loses 1, 3, 6, 10 times",
                    "squared": "Loses 1, 4, 9, 16 times",
                    "minus-bid": "Loses per trick bid",
                }
            ),
            "Scoring",
            "A missed bid",
            "A miss by *n* loses `missStep` times *n* (`tricks-off`), 1 + 2 + … + *n* "
            "(`triangular`), *n*² (`squared`) or the bid (`minus-bid`). Under `tricks-won` it "
            "*gains* `missStep` for each trick taken.",
            presets={"oh-hell": "tricks-won"},
            needs={"miss_step": True},
        )
    )
    miss_step: int = option(
        10, _POINTS, "Scoring", "Points per trick in a miss", presets={"romanian": 1, "oh-hell": 1}
    )
    score_table: tuple[ScoreRow, ...] = option(
        (),
        ListOf(ScoreRowKind(), MOST_SCORE_ROWS),
        "Scoring",
        "Your own scores",
        "A matching row replaces the formulas above. See [score tables](#score-tables).",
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
    streak_one_card_rounds: Literal["ignore", "count", "reset"] = option(
        "ignore",
        Choice({"ignore": "Are passed over", "count": "Count", "reset": "End every run"}),
        "Streaks",
        "One-card rounds in a streak",
        "One-card rounds neither extend nor break a run (`ignore`), are rounds like any other "
        "(`count`), or end every run (`reset`).",
        needs={"streak_length": True},
    )
    streak_reset_sizes: tuple[int, ...] = option(
        (),
        ListOf(Number(1, MOST_TRICKS), MOST_TRICKS),
        "Streaks",
        "Round sizes that end every run",
        "A round of one of these sizes ends every run, and counts towards none.",
        needs={"streak_length": True},
    )

    @classmethod
    def _without_fault(cls, options: dict[str, object], field: str) -> dict[str, object]:
        if field in ("deck", "roundSizes") and options.get("deck") != "full":
            return options | {"deck": "full"}
        return super()._without_fault(options, field)

    @cached_property
    def rounds(self) -> tuple[int, ...]:
        """The cards per player in each round of a match."""
        return self._compiled.rounds

    def _ordered_trump(self, index: int) -> str | None:
        """The trump that `trump_order` gives a round, counted from 0."""
        return whist_suits.names.get(self._compiled.ordered_trump(index))

    def _sight(self, index: int) -> str:
        """How a round, counted from 0, is bid if it is of one card."""
        return self._compiled.sight(index)

    @cached_property
    def _compiled(self) -> Rules:
        return Rules(self._compiled_options())

    @cached_property
    def _largest_hand(self) -> int:
        return self._compiled.largest_hand


def house_spreads(rules: WhistRules) -> list[int]:
    """Under scoring that is not linear: each round's best result less its worst."""
    if rules._compiled.is_linear:
        return []
    sheets = map(rules._compiled.sheet, rules.rounds)
    return [max(map(max, sheet)) - min(map(min, sheet)) for sheet in sheets]


def largest_score(rules: WhistRules, size: int) -> int:
    """The most that a bid can win or lose in a round of this size."""
    return max(abs(points) for row in rules._compiled.sheet(size) for points in row)


STANDARD_WHIST = WhistRules()
