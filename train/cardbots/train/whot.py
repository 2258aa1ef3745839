"""The mix of tables and players for Whot. Self-play is told the number of players."""

import random

from cardbots.train.seatings import SeatPolicy, TrainingSpec, pick

_HOARDER, _NATURAL, _SPARING, _PLAIN = range(4)  # As in the kernel's aims.pxd.

_LEARNERS = {
    SeatPolicy("learner", _HOARDER): 0.35,
    SeatPolicy("learner", _NATURAL): 0.55,
    SeatPolicy("learner", _SPARING): 0.05,
    SeatPolicy("learner", _PLAIN): 0.05,
}
_PLAIN_PLAYERS = {
    SeatPolicy("learner", _PLAIN): 0.3,
    SeatPolicy("rules of thumb", _PLAIN, temperature=0.01): 0.35,
    SeatPolicy("learner", _PLAIN, temperature=0.04): 0.35,
}
_ALIKE_SHARE = 0.53
_PLAIN_SHARE = 0.35


def _lineup(seats: int, rng: random.Random) -> list[SeatPolicy]:
    first, ticket = pick(_LEARNERS, rng), rng.random()
    if ticket < _ALIKE_SHARE:
        return [first] * seats
    others = _PLAIN_PLAYERS if ticket < _ALIKE_SHARE + _PLAIN_SHARE else _LEARNERS
    return [first, *(pick(others, rng) for _ in range(seats - 1))]


_EITHER = (True, False)
_DEFENCES = ("stack", "none", "cancel", "pass")

SPEC = TrainingSpec(
    temperatures=(0.025, 0.005),
    players={2: 0.62, 3: 0.07, 4: 0.24, 5: 0.025, 6: 0.025, 7: 0.01, 8: 0.01},
    options={
        "preset": {"standard": 0.55, "british": 0.03, "nigerian": 0.42},
        "match": {"single": 0.75, "elimination": 0.25},
    },
    # An option comes after those that it needs.
    house_rules={
        "whots": range(6),
        "hand_size": range(3, 10),
        "opening": ("lead", "turn-up"),
        **dict.fromkeys(
            ("hold_on", "pick_two", "pick_three", "suspension", "general_market"), _EITHER
        ),
        **dict.fromkeys(
            ("defence", "pick_two_defence", "pick_three_defence", "general_market_defence"),
            _DEFENCES,
        ),
        **dict.fromkeys(
            ("mixed_defence", "whot_blocks_pick", "star_eight_skips_two", "double_decking"), (True,)
        ),
        **dict.fromkeys(("finish_on_action", "voluntary_draw"), (False,)),
        "general_market_turn": ("next",),
        "play_again": ("any",),
        "after_draw": ("may-play", "until-playable"),
        "empty_market": ("count", "play-on", "fewest-cards"),
    },
    house_rule_share=0.22,
    sizes=lambda table: [table.players],
    lineup=_lineup,
    responder=SeatPolicy("learner", _HOARDER),
    rival=SeatPolicy("start", _NATURAL),
    unit="wins in 100 deals",
)
