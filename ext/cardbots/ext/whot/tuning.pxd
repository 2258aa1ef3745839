# The tuned numbers of Whot. Utilities are in wins.

cdef extern from *:
    """
    static const float PACE_COSTS[4] = {0.0003f, 0.0008f, 0.002f, 0.005f};
    static const float DRAW_COSTS[4] = {0, 0.035f, 0.07f, 0.2f};
    static const int DRAW_LIMITS[4] = {54, 10, 10, 0};
    static const float KIND_SHARES[4] = {0.2f, 0.3f, 0, 0.5f};
    static const float LOSS_SPREAD[4] = {0.3f, 0.7f, 1.1f, 1.9f};
    """
    # The suit call
    const float PER_CARD_TO_FOLLOW "0.02f"  # For each card of ours in the suit that we leave.
    const float NEXT_LACKS_SUIT "0.045f"  # When the next player has just drawn on that suit.
    const float NEXT_CALLED_SUIT "0.03f"  # Against the suit that the next player asked for.

    # Hold-back
    const float PER_POINT_SHED "0.0005f"
    const float PER_POINT_IN_DANGER "0.012f"  # When someone is about to go out, and points count.
    const float KEEP_WHOT "0.2f"
    const float DRAW_COST "0.4f"
    const float PASS_COST "0.15f"
    const float PER_DOUBLE "0.03f"  # For each card that could follow in the same turn.
    const float DRAW_TO_KEEP_WHOT "0.05f"  # Replaces DRAW_COST while there is time to wait.
    const int DANGER_CARDS "2"  # A player with this few is about to go out.
    const int SAFE_LEAD "3"  # With this many cards fewer than anyone, there is time to wait.

    # Action cards
    const float KEEP_ACTION "0.08f"
    const float ATTACK "0.25f"
    const float GO_OUT "1.0f"
    const int RUN_OUT_STEPS "20000"  # The search for a forced win gives up after these.
    const int SURE_WIN_STEPS "4000"  # Likewise that for a win of any kind.

    # Habits
    const float HABIT_PER_FOLLOWER "0.02f"
    const float HABIT_PER_POINT "0.0001f"
    const float HABIT_FOR_AN_ACTION "0.03f"
    const float HABIT_AGAINST_A_WHOT "0.004f"
    const float HABIT_AGAINST_WASTE "0.1f"

    # Styles, each at the end of its range
    const float FIERCEST_ATTACK "0.08f"  # For an action card that hits another seat.
    const float FIERCEST_BLOCK "0.05f"  # For leaving the next seat with nothing to play.
    const float KEENEST_KEEPING "0.06f"  # Against spending a Whot or a defence.
    const float KEENEST_SHEDDING "0.003f"  # For each point.
    const float OUT_OF_STYLE "0.3f"  # Against a move that a style rules out.
    const int SHORT_HAND "2"  # With no more cards, a seat may keep a defence and take the debt.

    # Mercy. An aim is in fair shares of the wins.
    const float WEAKEST_MERCIFUL_AIM "0.3f"  # At strength 0...
    const float STRONGEST_MERCIFUL_AIM "1.2f"  # ...and at 100.
    const double MERCIFUL_DRAWS "0.3"  # How often a seat that is easing off considers a draw.

    # Hints
    const double WORTH_STATING "0.15"  # A chance that the next player is stuck.

    # The kinds of player, from a hoarder to a plain one
    const float DRAW_COSTS[4]  # Those that the networks are trained at.
    const int DRAW_LIMITS[4]
    const float KIND_SHARES[4]  # Among opponents, before their moves are read.
    const float PLAIN_TEMPERATURE "0.03f"  # A plain player is taken to be less exact, too.

    # Reading the history
    const float CHAIN_EFFORT "1.3f"
    const int CLUES_PER_SEAT "8"
    const float MISREAD_HISTORY "0.02f"  # The odds of a past draw that this hand could not make.

    # What a deal is worth
    const float PACE_COSTS[4]  # The costs of a turn that the networks are trained at.
    const float LOSS_SPREAD[4]  # A loser's points, as equally likely multiples of their mean.
    const float POINTS_PER_WIN "50.0f"  # The margin that counts as much as winning a deal.
    const float USUAL_LOSS "22.0f"  # In points.
    const float LAST_BREATH "20.0f"  # A seat on the brink still has the life of this many points.
    const float LEAD_WORTH "0.48f"  # In log odds of the match. Fitted to simulated matches.
    const float SMALLEST_SWING "0.02f"
    const float NATURAL_PLAY "0.1f"  # The weight of the deal's own result, in play for the match.
    const int LONGEST_ROLLOUT "200"  # In turns, with no value network to judge a deal early.

    # Self-play
    const float WHOT_SLIP "0.01f"
    const float WHOT_LEAST_WEIGHT "0.01f"
    const float WHOT_VALUE_SHARE "0.6f"  # Of positions, kept: neighbours teach much the same.
    const float WHOT_TRACE "0.8f"
    const int LESSON_LOOKAHEAD "4"  # Turns played after a move, before it is judged for the policy.
