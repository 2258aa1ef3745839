"""The options of Whot."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from cardbots.ext.whot.bindings import Rules
from cardbots.rules.errors import RulesError, in_range
from cardbots.rules.faults import NO_MARKET
from cardbots.rules.option_kinds import Choice, Number, Switch
from cardbots.rules.options import BaseRules, option
from cardbots.rules.whot.cards import MOST_WHOTS, WHOT_NUMBERS

FEWEST_PLAYERS = 2
MOST_PLAYERS = 8
MOST_TURNS = 10_000
ACTIONS = ("hold_on", "pick_two", "pick_three", "suspension", "general_market")

_NIGERIAN = {"nigerian": True}
_A_PICK_CARD = {"pick_two": True, "pick_three": True}
_Defence = Literal["stack", "none", "cancel", "pass"]
_DEFENCES = {
    "stack": "Adds to it",
    "none": "Is not allowed",
    "cancel": "Cancels it",
    "pass": "Hands it on",
}
_OWN_DEFENCE = Choice(_DEFENCES, unset="As for any pick")
_AN_ACTION_CARD = dict.fromkeys(ACTIONS, True)


def _number_of(action: str, usual: int, words: str) -> int:
    kind = Number(min(WHOT_NUMBERS), max(WHOT_NUMBERS))
    return option(usual, kind, "Action cards", f"The number for {words}", needs={action: True})


@dataclass(frozen=True, kw_only=True, repr=False)
class WhotRules(BaseRules, presets=("standard", "british", "nigerian")):
    """A set of Whot rules. `WhotRules()` is the `standard` preset.

    >>> WhotRules.preset("british", hand_size=5)
    WhotRules(whots=4, hand_size=5)
    """

    whots: int = option(
        5, Number(0, MOST_WHOTS), "The deal", "Whots in the pack", presets={"british": 4}
    )
    hand_size: int = option(
        6,
        Number(3, 12),
        "The deal",
        "Cards dealt",
        "At least one card must be left in the market, after any turn-up.",
    )
    opening: Literal["lead", "turn-up", "turn-up-any"] = option(
        "lead",
        Choice(
            {
                "lead": "Is led",
                "turn-up": "Is turned up",
                "turn-up-any": "Is turned up, whatever it is",
            }
        ),
        "The deal",
        "First card",
        "`turn-up`: the market's first card that is neither a Whot nor an action card starts the "
        "pile. `turn-up-any`: its first card does, whatever it is.",
        presets={"nigerian": "turn-up"},
    )
    match: Literal["single", "elimination", "knockout"] = option(
        "elimination",
        Choice({"single": "One deal", "elimination": "Out at a limit", "knockout": "Knockout"}),
        "The match",
        "Match",
        "`single`: one deal. `knockout`: after each deal, whoever has the highest count leaves.",
        presets={"nigerian": "single"},
    )
    match_limit: int = option(
        100,
        Number(1, 100_000),
        "The match",
        "Points that put you out",
        "The total that puts a player out.",
        needs={"match": ("elimination",)},
    )
    hold_on: bool = option(
        False,
        Switch(),
        "Action cards",
        "Hold on",
        "After a hold on, its player goes again.",
        presets=_NIGERIAN,
    )
    hold_on_number: int = _number_of("hold_on", 1, "hold on")
    pick_two: bool = option(
        False,
        Switch(),
        "Action cards",
        "Pick two",
        "After a pick two, the next player owes two cards. Drawing them ends the turn.",
        presets=_NIGERIAN,
    )
    pick_two_number: int = _number_of("pick_two", 2, "pick two")
    pick_three: bool = option(
        False,
        Switch(),
        "Action cards",
        "Pick three",
        "After a pick three, the next player owes three.",
        presets=_NIGERIAN,
    )
    pick_three_number: int = _number_of("pick_three", 5, "pick three")
    defence: _Defence = option(
        "stack",
        Choice(_DEFENCES),
        "Defence",
        "Answering any pick",
        "What a card of the same number does to a debt. `stack`: adds to it and passes it on. "
        "`pass`: hands it on unchanged. `cancel`: clears it. `none`: it may not be played.",
        needs=_A_PICK_CARD,
    )
    pick_two_defence: _Defence | None = option(
        None,
        _OWN_DEFENCE,
        "Defence",
        "Answering a pick two",
        "In place of `defence`, for a debt on a pick two.",
        needs={"pick_two": True},
    )
    pick_three_defence: _Defence | None = option(
        None,
        _OWN_DEFENCE,
        "Defence",
        "Answering a pick three",
        "In place of `defence`, for a debt on a pick three.",
        needs={"pick_three": True},
    )
    mixed_defence: bool = option(
        False,
        Switch(),
        "Defence",
        "Either pick answers the other",
        "Either pick may answer the other, whatever its suit. It needs both.",
        needs=_A_PICK_CARD,
    )
    whot_blocks_pick: bool = option(
        False,
        Switch(),
        "Defence",
        "A Whot blocks a pick",
        "A Whot may be played on a debt, and clears it.",
        needs=_A_PICK_CARD | {"general_market_defence": ("stack", "cancel", "pass")},
    )
    suspension: bool = option(
        False,
        Switch(),
        "Action cards",
        "Suspension",
        "A suspension skips the next player.",
        presets=_NIGERIAN,
    )
    suspension_number: int = _number_of("suspension", 8, "suspension")
    star_eight_skips_two: bool = option(
        False,
        Switch(),
        "Action cards",
        "The star skips two",
        "The suspension that is a star skips two players.",
        needs={"suspension": True},
    )
    general_market: bool = option(
        False,
        Switch(),
        "Action cards",
        "General market",
        "After a general market, each other player draws one, clockwise.",
        presets=_NIGERIAN,
    )
    general_market_number: int = _number_of("general_market", 14, "general market")
    general_market_turn: Literal["again", "next"] = option(
        "again",
        Choice({"again": "Its player goes again", "next": "The turn passes on"}),
        "Action cards",
        "After a general market",
        "Once the others have drawn, its player goes `again`, or the `next` seat plays.",
        needs={"general_market": True},
    )
    general_market_defence: _Defence = option(
        "none",
        Choice(_DEFENCES),
        "Defence",
        "Answering a general market",
        "Unless this is `none`, the others do not draw at once. Each in turn owes one card, and "
        "may answer with another general market.",
        needs={"general_market": True},
    )
    play_again: Literal["matching", "any"] = option(
        "matching",
        Choice({"matching": "A matching card", "any": "Any card"}),
        "Action cards",
        "Going again",
        "Which card may follow one's own hold on or general market.",
        needs={"hold_on": True, "general_market": True},
    )
    finish_on_action: bool = option(
        True,
        Switch(),
        "Action cards",
        "May finish on an action card",
        "If false, a last card that is an action card takes effect, and its player draws one.",
        needs=_AN_ACTION_CARD,
    )
    double_decking: bool = option(
        False,
        Switch(),
        "A turn",
        "Several cards in one turn",
        "After a card, its player may go on with more of the same number. Their effects add up, "
        "and apply when the turn ends.",
    )
    double_decking_by: Literal["number", "suit", "either"] = option(
        "number",
        Choice({"number": "The same number", "suit": "The same suit", "either": "Number or suit"}),
        "A turn",
        "A turn goes on with",
        "What each further card of a turn must share with the card before it.",
        needs={"double_decking": True},
    )
    after_draw: Literal["end", "may-play", "until-playable"] = option(
        "end",
        Choice(
            {
                "end": "The turn ends",
                "may-play": "It may be played",
                "until-playable": "Draw until one fits",
            }
        ),
        "A turn",
        "After drawing a card",
        "`may-play`: a card drawn on an ordinary turn may be played at once if it fits. "
        "`until-playable`: the player draws until a card fits, and may play that.",
    )
    empty_market: Literal["reshuffle", "count", "play-on", "fewest-cards"] = option(
        "reshuffle",
        Choice(
            {
                "reshuffle": "Is reshuffled",
                "count": "Ends the deal: lowest count wins",
                "play-on": "Stays empty",
                "fewest-cards": "Ends the deal: fewest cards win",
            }
        ),
        "A turn",
        "An empty market",
        "`count`: the deal ends when the market's last card is drawn. `fewest-cards`: likewise, "
        "but the fewest cards win, then the lowest count. `play-on`: a draw takes nothing, and the "
        "deal ends when everyone has passed in a row.",
    )
    voluntary_draw: bool = option(
        True,
        Switch(),
        "A turn",
        "May draw instead of playing",
        "If false, a player who can play must.",
    )
    max_turns: int = option(
        1000,
        Number(1, MOST_TURNS),
        "The match",
        "Most turns in a deal",
        "Ends a deal that drags on. This is a guard, not a traditional rule.",
    )

    @cached_property
    def _action_numbers(self) -> dict[str, int]:
        """Whether or not the action is on."""
        return {action: getattr(self, f"{action}_number") for action in ACTIONS}

    def _check_table(self, players: int) -> None:
        in_range("players", players, FEWEST_PLAYERS, MOST_PLAYERS, RulesError)
        if not self._compiled.leaves_a_market(players):
            pack = self._compiled.pack.bit_count()
            raise RulesError("handSize", NO_MARKET.format(self.hand_size, players, pack))

    @cached_property
    def _compiled(self) -> Rules:
        return Rules(self._compiled_options())


STANDARD_WHOT = WhotRules()
