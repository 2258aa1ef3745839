# The tuned numbers of the searches. Each game has its own in a file of this name.
#
# A .pxd file cannot hold data, so each number is given as the C name of a constant.

cdef extern from *:
    # The guided search
    const float WORST_PRIOR "(-0.3f)"  # However bad the policy thinks a first move.
    const int DEALS_PER_CULL "12"  # Of the moves that are no longer worth the time.
    const float UNSEEN_SQUARES "0.15f"  # For a rare, large difference that no deal has shown.

    # The inference chain
    const float FIRST_TURNOVER "0.05f"
    const float LEAST_TURNOVER "0.002f"
    const float TURNOVER_UPDATE "0.005f"  # The weight of the latest step.
    const float TURNOVERS_TO_FORGET "1.5f"  # Deals so far apart are as good as independent.
    const int SETTLING_DEALS "12"
    const int STEPS_PER_FRESH_DEAL "6"  # Voids can bar every trade between two holders.
    const int MOST_HALVINGS "2"  # Of the cards that a trade may move.
    const int STEPS_PER_FRESH_KIND "4"
    const int STEPS_PER_FRESH_LUCK "4"

    # The choice among the findings
    const float CERTAINTY "0.01f"  # Among near equals, for a move that never failed.
    const float ABSURDITY "0.04f"  # What a move must gain for a level to look foolish making it.
    const float TIE_BREAK "0.001f"  # The weight of habit beside exact findings.
    const float PLAUSIBLE "3.0f"  # No slip loses this many times `carelessness`.

    # A level must be the same on a slower machine, so its cap is far above its usual time.
    const double CAP_MS_PER_ITERATION "0.25"
    const double LEAST_CAP_MS "2500.0"  # A hint takes as long at any level.

    # Self-play
    const float SNAPSHOT_SHARE "0.15f"  # Of examples, shown as a forgetful frontend would.
