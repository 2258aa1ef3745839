"""The mix of tables for Whot. Self-play is told the number of players."""

from cardbots.train.tables import TrainingSpec

_SWITCHES = (
    "hold_on",
    "pick_two",
    "pick_three",
    "whot_blocks_pick",
    "suspension",
    "star_eight_skips_two",
    "general_market",
    "finish_on_action",
    "voluntary_draw",
)

SPEC = TrainingSpec(
    temperatures=(0.025, 0.005),
    players={2: 0.58, 3: 0.08, 4: 0.24, 5: 0.03, 6: 0.03, 7: 0.02, 8: 0.02},
    options={
        "preset": {"standard": 0.65, "british": 0.05, "nigerian": 0.3},
        "match": {"single": 0.7, "elimination": 0.3},
    },
    house_rules={
        "whots": range(6),
        "hand_size": range(3, 9),
        "opening": ("lead", "turn-up"),
        "defence": ("stack", "none", "cancel"),
        "play_again": ("matching", "any"),
        "empty_market": ("reshuffle", "count"),
        **dict.fromkeys(_SWITCHES, (True, False)),
    },
    sizes=lambda table: [table.players],
)
