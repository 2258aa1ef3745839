# The tuned numbers of Whist. Utilities are in *stakes*: 100 points under the standard rules.

cdef extern from *:
    """
    typedef struct {
        float share, slips, sharpness, sharpness_spread, counting, convention, habit_spread;
    } School;
    static const School SCHOOLS[3] = {
        {0.35f, 0.04f, 25, 4, 0, 0, 0.06f},
        {0.35f, 0.12f, 6, 2, 0.7f, 1, 0.25f},
        {0.27f, 0.04f, 1.5f, 1.5f, 1.6f, 2.5f, 0.6f},
    };
    static const float USUAL_TRICKS_PER[7] = {0, 0.12f, 0.35f, 0.35f, 0.95f, 0.55f, 0.05f};
    """
    # Bid estimation and card play
    const float GUARD_WORTH "0.45f"  # Share of a higher card's threat that a lower one draws off.
    const float SUIT_IS_LED "0.3f"  # Chance, for each trick, that a given side suit is led.
    const float WILLING_RUFF "0.6f"  # Chance that a seat which need not trump does so.
    const float OTHERS_DUCK "0.15f"  # Chance that a higher side card is thrown or held up.
    const float TRUMPS_CLASH "0.1f"  # Chance, for each trick, that a higher trump falls elsewhere.
    const float LIKELY_TO_HOLD "0.35f"  # Above this chance of holding the trick, a card is tried.
    const float CARD_PLAY_SCALE "0.1f"

    # Habits
    const float HABIT_TO_WIN_OR_DUCK "0.15f"
    const float HABIT_PER_RANK "0.01f"
    const int THREATS_TO_A_WINNER "0"  # A card is counted on with no more higher ones out...
    const int THREATS_TO_A_TRUMP "1"  # ...and a trump with these.
    const int GLARING_RANKS "3"  # Anyone would see that a card so much higher could have gone.
    const float NATURAL_CARD "0.004f"  # A gain that is too slight to break a habit for.
    const float SECOND_TRICK "0.7f"  # Scales a misjudgement by two tricks.
    const float BELIEVABLE_BID "0.34f"  # Its odds over the likeliest bid's, times the hand's size.

    # What a round is worth
    const int USUAL_HIGH_BID "3"
    const float MATCH_WORTH "8.0f"  # Winning it, all along...
    const float FINISH_WORTH "60.0f"  # ...and more in the last round, when its odds are plain.
    const int LONG_SHOT_ROUNDS "2"
    const int LONG_SHOT_DEALS "2048"  # Of one card each; fewer in a larger round, for the time.
    const float LONG_SHOT_TRUST "0.25f"  # In the policy, which does not know the score.
    const float SPREAD_PER_ROUND "0.085f"  # The variance of a seat's score, by round...
    const float SPREAD_PER_CARD "0.012f"  # ...and by card dealt.
    const float LOGISTIC_SCALE "0.75f"  # Makes a softmax of totals match normal odds of leading.
    const float SUREST_LEAD "0.99999f"  # With rounds still to play, no lead is certain.
    const float STREAK_SURVIVAL "0.6f"  # Chance that a run of exact bids lasts another round.

    # Inference
    const float CHAIN_EFFORT "4.0f"  # High, as lines are long and many hands come up again.

    # Enumeration
    const double RARE_SLIP "0.001"  # Any legal move has some chance, so none is ruled out.
    const int LAST_TRICK_STEPS_PER_LOOK "100"  # So many take as long as asking the policy once.

    # Styles, each at the end of its range
    const float BOLDEST_LEANING "0.15f"  # For a bid above the usual one.
    const float KEENEST_DUCKING "0.04f"

    # Telling a seat that moves at random
    const float ERRATIC_DOUBT "3.0f"  # The log of the odds against, at first.
    const float SUREST_OF_ERRATIC "0.98f"  # By its score alone.
    const float SENSIBLE_EXACT_RATE "0.65f"  # The share of bids that a sound player makes.
    const float SENSIBLE_TRICKS_OFF "0.4f"  # From its bid, in the mean round.

    # Studying earlier rounds. A spread is the standard deviation of a first guess.
    ctypedef struct School:
        float share  # Of players.
        float slips
        float sharpness  # The log odds that it gives to a stake of the policy's advantage.
        float sharpness_spread
        float counting  # The log odds against a bid that is one from its own count.
        float convention  # The log odds for each card that most players would choose.
        float habit_spread

    enum:
        SCHOOL_COUNT "3"
    const School SCHOOLS[SCHOOL_COUNT]  # Near the policy, loosely like it, and by habit.
    const int ROUNDS_STUDIED "48"  # The latest. More would add time, and little else.
    const float ERRATIC_SHARE "0.03f"
    const float SURELY_SOUND "0.8f"  # As the chance of the first school.
    const float LEAST_SCHOOL_SHARE "1e-4f"  # So that a seat may change hands, or its ways.
    const float NARROW_HABITS "2.0f"  # Times `habit_spread`, in the narrowest situations.
    const float TWIN_SPREAD "1.0f"  # Any school may favour one of two cards that play alike.
    const float USUAL_TRICKS_PER[7]  # For each thing that players count.
    const float COUNT_SPREAD "0.16f"
    const float COUNT_NOISE "0.45f"  # In tricks.

    # Self-play
    const float WHIST_SLIP "0.02f"  # Chance of a random move, so that odd positions are met.
    const float WHIST_SURE_LOOK "0.02f"  # A move with these odds is always played out...
    const float WHIST_RARE_LOOK "0.15f"  # ...and any other at least this often.
    const float WHIST_LEAST_WEIGHT "0.003f"  # Of a move in the loss, however unlikely it is.
