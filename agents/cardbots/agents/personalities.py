"""The personalities. Each stands for a group of settings, which each game lists."""

from collections.abc import Mapping

DEFAULT_PERSONALITY = "natural"

PERSONALITIES = {
    "natural": "The best play that a good player would recognise.",
    "ruthless": "Whatever wins, hoarding cards in Whot included.",
    "aggressive": "Bids high and spoils bids in Whist; attacks early and stacks in Whot.",
    "cautious": "Bids low and ducks in Whist; keeps defences and sheds high cards in Whot.",
    "gentle": "For children and learners: spoils no bid, seldom attacks, and presses no lead.",
}

Styles = Mapping[str, Mapping[str, object]]
"""By personality: the settings that differ from `natural`, whose own entry lists them all."""


def style(styles: Styles, personality: str) -> dict[str, object]:
    return {**styles.get(DEFAULT_PERSONALITY, {}), **styles.get(personality, {})}
