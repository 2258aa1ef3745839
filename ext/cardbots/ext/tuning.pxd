# Every tuned number in the compiled core. Those that users may set are in style.pxd instead.
#
# A .pxd file cannot hold data, so each number is given as the C name of a constant.
# Utilities are in *stakes* for Whist (100 points under the standard rules) and in wins for Whot.

cdef extern from *:
    """
    static const float PACE_COSTS[4] = {0.0003f, 0.0008f, 0.002f, 0.005f};
    static const float LOSS_SPREAD[4] = {0.3f, 0.7f, 1.1f, 1.9f};
    """
    # The guided search
    const float WORST_PRIOR "(-0.3f)"  # However bad the policy thinks a first move.
    const int STEPS_PER_DEAL "2"  # Of the inference chain, plus one for each holder.
    const int SETTLING_DEALS "12"
    const int STEPS_PER_FRESH_DEAL "10"  # Voids can bar every trade between two holders.

    # Whist: bid estimation and card play
    const float GUARD_WORTH "0.45f"  # Share of a higher card's threat that a lower one draws off.
    const float SUIT_IS_LED "0.3f"  # Chance, for each trick, that a given side suit is led.
    const float WILLING_RUFF "0.6f"  # Chance that a seat which need not trump does so.
    const float OTHERS_DUCK "0.15f"  # Chance that a higher side card is thrown or held up.
    const float TRUMPS_CLASH "0.1f"  # Chance, for each trick, that a higher trump falls elsewhere.
    const float LIKELY_TO_HOLD "0.35f"  # Above this chance of holding the trick, a card is tried.
    const float CARD_PLAY_SCALE "0.1f"

    # Whist: what a round is worth
    const float MATCH_WORTH "8.0f"
    const float BOLDEST_LEANING "0.15f"  # For each trick bid.
    const float SPREAD_PER_ROUND "0.085f"  # The variance of a seat's score, by round...
    const float SPREAD_PER_CARD "0.012f"  # ...and by card dealt.
    const float LOGISTIC_SCALE "0.75f"  # Makes a softmax of totals match normal odds of leading.
    const float STREAK_SURVIVAL "0.6f"  # Chance that a run of exact bids lasts another round.

    # Whist: telling a seat that moves at random
    const float ERRATIC_DOUBT "3.0f"  # The log of the odds against, at first.
    const float SUREST_OF_ERRATIC "0.98f"  # By its score alone.
    const float SENSIBLE_EXACT_RATE "0.65f"  # The share of bids that a sound player makes.
    const float SENSIBLE_TRICKS_OFF "0.4f"  # From its bid, in the mean round.

    # Whot: the suit call
    const float PER_CARD_TO_FOLLOW "0.02f"  # For each card of ours in the suit that we leave.
    const float NEXT_LACKS_SUIT "0.045f"  # When the next player has just drawn on that suit.
    const float NEXT_CALLED_SUIT "0.03f"  # Against the suit that the next player asked for.

    # Whot: hold-back
    const float PER_POINT_SHED "0.0005f"
    const float PER_POINT_IN_DANGER "0.012f"  # When someone is about to go out, and points count.
    const float KEEP_WHOT "0.2f"
    const float DRAW_COST "0.4f"
    const float DRAW_TO_KEEP_WHOT "0.05f"  # Replaces DRAW_COST while there is time to wait.
    const int DANGER_CARDS "2"  # A player with this few is about to go out.
    const int SAFE_LEAD "3"  # With this many cards fewer than anyone, there is time to wait.

    # Whot: action cards
    const float KEEP_ACTION "0.08f"
    const float ATTACK "0.25f"
    const float GO_OUT "1.0f"
    const int LONGEST_RUN_OUT "7"  # In cards; the search for one grows with their factorial.

    # Whot: reading the history
    const int CLUES_PER_SEAT "8"
    const float MISREAD_HISTORY "0.02f"  # The odds of a past draw that this hand could not make.

    # Whot: what a deal is worth
    const float PACE_COSTS[4]  # The costs of a turn that the networks are trained at.
    const float LOSS_SPREAD[4]  # A loser's points, as equally likely multiples of their mean.
    const float POINTS_PER_WIN "50.0f"  # The margin that counts as much as winning a deal.
    const float USUAL_LOSS "22.0f"  # In points.
    const float LAST_BREATH "20.0f"  # A seat on the brink still has the life of this many points.
    const float SMALLEST_SWING "0.02f"
    const float NATURAL_PLAY "0.1f"  # The weight of the deal's own result, in play for the match.
    const int LONGEST_ROLLOUT "200"  # In turns, with no value network to judge a deal early.

    # Self-play
    const float SNAPSHOT_SHARE "0.15f"  # Of examples, shown as a forgetful frontend would.
    const float WHIST_SLIP "0.02f"  # Chance of a random move, so that odd positions are met.
    const float WHIST_SURE_LOOK "0.02f"  # A move with these odds is always played out...
    const float WHIST_RARE_LOOK "0.15f"  # ...and any other at least this often.
    const float WHIST_LEAST_WEIGHT "0.003f"  # Of a move in the loss, however unlikely it is.
    const float WHOT_SLIP "0.01f"
    const float WHOT_LEAST_WEIGHT "0.01f"
    const float WHOT_VALUE_SHARE "0.6f"  # Of positions, kept: neighbours teach much the same.
    const float WHOT_TRACE "0.8f"
