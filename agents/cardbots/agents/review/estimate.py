"""A player's strength on the dial, from what their moves lost.

Some choices offer more to lose than others, and so do some rules. So the player's loss is held
against what each level would have lost *at the same choices*. No move counts for more than the
least blunder, so that one disaster does not decide the estimate.
"""

import bisect
import math
from collections.abc import Mapping, Sequence
from statistics import fmean

from cardbots.agents.standards import Form
from cardbots.rules.review import StrengthEstimate, Totals

_DEVIATIONS = 1.96
_DIAL = range(101)


def usual_loss(gaps: Sequence[float], slack: float, most: float) -> float:
    """Of a player who is half as likely to make a move for each `slack` that it loses."""
    odds = [2 ** (-gap / slack) for gap in gaps]
    # Its last bits differ between versions of Python, and a reply must not.
    return round(fmean([min(gap, most) for gap in gaps], odds), 9)


def estimate_strength(forms: Mapping[int, Form], totals: Totals) -> StrengthEstimate:
    """The interval holds each strength whose level might well have lost as much.

    The root of a total loss is nearer to normal than the total, and its spread does not grow.
    """
    if not totals.choices:
        return StrengthEstimate(None, _DIAL[0], _DIAL[-1])
    usual = _along_the_dial(list(forms), list(map(math.sqrt, totals.level_losses)))
    spread = _along_the_dial(list(forms), [form.spread for form in forms.values()])
    shown = min(max(math.sqrt(totals.scaled_loss), usual[-1]), usual[0])
    nearest = min(_DIAL, key=lambda strength: abs(usual[strength] - shown))
    plausible = [nearest] + [s for s in _DIAL if abs(usual[s] - shown) <= _DEVIATIONS * spread[s]]
    return StrengthEstimate(nearest, min(plausible), max(plausible))


def _along_the_dial(strengths: Sequence[int], values: Sequence[float]) -> list[float]:
    def at(strength: int) -> float:
        above = max(1, bisect.bisect_left(strengths, strength))
        share = (strength - strengths[above - 1]) / (strengths[above] - strengths[above - 1])
        return values[above - 1] + (values[above] - values[above - 1]) * share

    return list(map(at, _DIAL))
