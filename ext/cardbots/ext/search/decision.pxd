# What a search finds out about each move, and what an agent answers.

from cardbots.ext.search.contract cimport FACTS, MEASURES, MOVES, SEATS


cdef struct Finding:
    double score  # The bot's opinion, with its priors and tastes. Only the gaps mean anything.
    int visits
    double means[MEASURES]
    double errors[MEASURES]  # Of those means, as far as the lines played show them.
    double facts[FACTS]  # The share of the lines that had each fact.
    double successes[SEATS]  # By seat: the share of the lines in which it got what it played for.


cdef enum:
    # Whether a candidate has figures, or else why not.
    WEIGHED
    UNTRIED  # The budget ran out first.
    OUT_OF_STYLE_MOVE
    UNWEIGHED  # The agent does not search, or the move is forced.

cdef enum:
    NO_UNIT, POINTS, DEAL_CHANCE, MATCH_CHANCE  # The last three in the order of `ValueUnit`.


cdef struct Candidate:
    int move
    int visits  # By the search that chose the move.
    int standing
    double value
    double value_margin
    double match_chance  # Below 0 where there is none.


cdef struct Decision:
    int move
    int iterations
    int pause_ms
    bint is_cut_short
    # The rest is a hint. Its candidates are the chosen move, then the others from the best down.
    int unit
    int candidate_count
    Candidate candidates[MOVES]


cdef inline double rounded(double figure) noexcept nogil:
    """To four decimal places."""
    return <long long>(figure * 10000 + (0.5 if figure > 0 else -0.5)) / 10000.0
