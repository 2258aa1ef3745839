# A hint's figures: every legal move with its forecast, the agent's own choice first.
#
# They come from an analysis by the coach, which forgets nothing and infers as `hard` does. So they
# are as true from a weak level as from a strong one.

from libc.math cimport INFINITY
from libc.string cimport memcmp

from cardbots.ext.base.bits cimport Set, bit, has, is_single, lowest, pop_lowest
from cardbots.ext.search.contract cimport MATCH, MOVES, VALUE, Settings
from cardbots.ext.search.decision cimport (
    MATCH_CHANCE,
    OUT_OF_STYLE_MOVE,
    POINTS,
    UNTRIED,
    UNWEIGHED,
    WEIGHED,
    Candidate,
    Decision,
    Finding,
    rounded,
)
from cardbots.ext.search.odds cimport best_move

cdef extern from *:
    const int MOST_HINT_ITERATIONS "20000"
    const double WORST_ERROR "0.02"  # Of a value, in stakes or wins.
    # A move that is less than this behind the chosen one gets the same deals as it does,
    # so that the luck of the sample does not decide their order.
    const double FAR_BEHIND "0.025"
    const double LEAST_CHANCE "0.001"  # What stands for any less that is not certain to be 0.
    const double LEAST_MARGIN "0.0001"  # Likewise.


cdef inline int shown_measure(const Board* board) noexcept nogil:
    return MATCH if value_unit(board) == MATCH_CHANCE else VALUE


cdef inline double forecast_chance(double chance, bint is_certain) noexcept nogil:
    cdef double least = 0 if is_certain else LEAST_CHANCE
    return rounded(min(max(chance, least), 1 - least))


cdef inline Candidate weigh(const Analysis* analysis, int move) noexcept nogil:
    cdef const Board* board = board_of(analysis.search)
    cdef int own = twin_in(analysis, move)
    cdef const double* means = analysis.search.findings[own].means
    cdef double value = means[shown_measure(board)]
    cdef double margin = DEVIATIONS * error_in(analysis, own, shown_measure(board))
    cdef double match = -1
    if value_unit(board) != POINTS:
        value, margin = forecast_chance(value, margin == 0), min(margin, 1.0)
    if margin:
        margin = max(rounded(margin), LEAST_MARGIN)
    if plays_for_match(board) and value_unit(board) != MATCH_CHANCE:
        match = means[<int>MATCH]
        match = forecast_chance(match, analysis.search.is_exact and (match == 0 or match == 1))
    return Candidate(move, 0, WEIGHED, rounded(value), margin, match)


cdef inline Set still_to_try(const Analysis* analysis, int chosen, int least) noexcept nogil:
    """The moves whose figures are not yet sure enough, and any that must keep pace with them."""
    cdef const Board* board = board_of(analysis.search)
    cdef const Finding* findings = analysis.search.findings
    cdef int shown = shown_measure(board)
    cdef Set rest = analysis.running
    cdef Set unsure = 0
    cdef Set close = 0
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        if (
            analysis.done < least
            or error_in(analysis, move, shown) / stake(board) > WORST_ERROR
            or (not knows_chance(analysis, move) and states_chance(analysis, move))
        ):
            unsure |= bit(move)
        if findings[chosen].means[shown] - findings[move].means[shown] < FAR_BEHIND * stake(board):
            close |= bit(move)
    return unsure | close if unsure & close else unsure


cdef inline void hand_to_coach(Search* search) noexcept nogil:
    """A strategy that sees the position as the coach does keeps its workers, and what is exact."""
    cdef const Strategy* own = search.strategy
    cdef const Strategy* coach = search.request.coach
    search.strategy = coach
    if (
        own.method != coach.method
        or memcmp(&own.settings, &coach.settings, sizeof(Settings))
        or memcmp(&own.game_settings, &coach.game_settings, sizeof(GameSettings))
    ):
        dismiss_workers(search)
        search.is_exact = False


cdef inline void forecast_moves(Analysis* analysis, Search* search, int chosen) noexcept nogil:
    """It goes on until every figure is sure enough, and spends any iterations that were named."""
    cdef int least = 0 if own_thrift(search) else own_iterations(search)
    cdef int most = search.request.iterations or max(least, MOST_HINT_ITERATIONS)
    cdef Set moves = search.request.moves
    if search.strategy.method == GUIDED and seat_workers(search, 1):
        moves = options_of(search).considered
    hand_to_coach(search)
    start_analysis(analysis, search, moves, most, MOST_ENUMERATION)
    while can_go_on(analysis):
        moves = still_to_try(analysis, twin_in(analysis, chosen), least)
        if not moves:
            return
        extend(analysis, moves)


cdef inline void list_candidate(Decision* decision, Candidate candidate) noexcept nogil:
    decision.candidates[decision.candidate_count] = candidate
    decision.candidate_count += 1


cdef inline Candidate without_figures(int move, int standing) noexcept nogil:
    return Candidate(move, 0, standing, 0, 0, -1)


cdef inline void list_by_rules_of_thumb(const Search* search, Decision* decision) noexcept nogil:
    cdef float values[MOVES]
    cdef Set rest = search.request.moves
    cdef int move = decision.move
    rules_of_thumb(search.position, rest, values)
    while rest:
        move = move if has(rest, move) else best_move(rest, values)
        list_candidate(decision, without_figures(move, UNWEIGHED))
        rest ^= bit(move)


cdef inline bint was_tried(const Analysis* analysis, int move) noexcept nogil:
    return has(analysis.moves, move) and analysis.search.findings[twin_in(analysis, move)].visits


cdef inline int richest(const Analysis* analysis, Set moves) noexcept nogil:
    """The one with the highest value; or the lowest of them, if none was tried."""
    cdef int shown = shown_measure(board_of(analysis.search))
    cdef int best = lowest(moves)
    cdef double top = -INFINITY
    cdef double value
    cdef int move
    while moves:
        move = pop_lowest(&moves)
        if was_tried(analysis, move):
            value = analysis.search.findings[twin_in(analysis, move)].means[shown]
            if value > top:
                best, top = move, value
    return best


cdef inline void list_by_value(
    const Analysis* analysis, const Pick* pick, Decision* decision
) noexcept nogil:
    cdef Set rest = analysis.search.request.moves
    cdef int move = pick.move
    cdef Candidate candidate
    while rest:
        move = move if has(rest, move) else richest(analysis, rest)
        if was_tried(analysis, move):
            candidate = weigh(analysis, move)
        elif has(analysis.moves, move):
            candidate = without_figures(move, UNTRIED)
        else:
            candidate = without_figures(move, OUT_OF_STYLE_MOVE)
        candidate.visits = pick.visits[move]
        list_candidate(decision, candidate)
        rest ^= bit(move)


cdef inline void add_hint(
    Search* search, Analysis* analysis, const Pick* pick, Decision* decision
) noexcept nogil:
    cdef bint is_idle = is_single(search.request.moves) and not has_odds(search.position)
    if is_idle or search.strategy.method in (RANDOM, HEURISTIC):
        list_by_rules_of_thumb(search, decision)
        return
    forecast_moves(analysis, search, pick.move)
    if not search.has_failed:
        decision.unit = value_unit(board_of(search))
        decision.is_cut_short |= search.is_cut_short
        list_by_value(analysis, pick, decision)
