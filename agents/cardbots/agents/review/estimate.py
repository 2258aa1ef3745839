"""A player's strength on the dial, from what their moves lost."""

import bisect
import math
from collections.abc import Mapping, Sequence

from cardbots.agents.standards import Form
from cardbots.rules.review import StrengthEstimate

_DEVIATIONS = 1.96
_DIAL = range(101)


def estimate_strength(forms: Mapping[int, Form], losses: Sequence[float]) -> StrengthEstimate:
    """The interval holds each strength whose level might well have lost as much.

    The root of a mean loss is nearer to normal than the mean itself.
    """
    if not losses:
        return StrengthEstimate(None, _DIAL[0], _DIAL[-1])
    shown = math.sqrt(math.fsum(losses) / len(losses))
    shown = min(max(shown, forms[_DIAL[-1]].usual), forms[_DIAL[0]].usual)
    at = {strength: _form_at(forms, strength) for strength in _DIAL}
    nearest = min(at, key=lambda strength: abs(at[strength].usual - shown))
    plausible = [nearest] + [
        strength
        for strength, form in at.items()
        if abs(form.usual - shown) <= _DEVIATIONS * form.spread / math.sqrt(len(losses))
    ]
    return StrengthEstimate(nearest, min(plausible), max(plausible))


def _form_at(forms: Mapping[int, Form], strength: int) -> Form:
    strengths = list(forms)
    above = max(1, bisect.bisect_left(strengths, strength))
    weaker, stronger = strengths[above - 1 : above + 1]
    share = (strength - weaker) / (stronger - weaker)
    pairs = zip(forms[weaker], forms[stronger], strict=True)
    return Form(*(low + (high - low) * share for low, high in pairs))
