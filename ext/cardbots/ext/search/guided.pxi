# The search behind the levels: determinized tree search, given knowledge.
#
# - Deals come from a belief about the hidden hands (inference.pxi).
# - Every first move still in the running is tried on the same deal with the same luck (lines.pxi),
#   so their differences carry little noise.
# - The worse half drops out at intervals (sequential halving). So does any move as soon as a longer
#   look at it is not worth the time, which leaves most of the budget for the close choices.
# - The policy's opinion of a move counts as `prior_weight` results. So it orders moves and never
#   removes one, and enough evidence overrules it.

from libc.math cimport sqrtf
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit, count, highest, is_single, pop_lowest
from cardbots.ext.base.budget cimport Budget, is_interrupted
from cardbots.ext.base.chance cimport Rng, random_word
from cardbots.ext.search.contract cimport FACTS, MOVES, Verdict
from cardbots.ext.search.odds cimport best_move, expected_excess
from cardbots.ext.search.tree cimport Tree
from cardbots.ext.search.tuning cimport DEALS_PER_REVIEW, UNSEEN_SQUARES, WORST_PRIOR


cdef struct Finding:
    # About one first move.
    int visits
    int certain_wins
    int facts[FACTS]  # How often each came up.
    double total_utility
    double total_value
    float utility  # On the latest deal.
    float prior
    float score  # Its estimated utility. Only the differences between moves mean anything.


cdef struct Race:
    Belief belief
    Finding findings[MOVES]
    float squares[MOVES][MOVES]  # By two moves: the sum of the squares of their differences.
    Set moves
    Set running
    int done  # Iterations.
    Rng rng


cdef inline void note_verdict(Finding* finding, Verdict verdict) noexcept nogil:
    finding.visits += 1
    finding.certain_wins += verdict.is_certain_win
    finding.facts[verdict.fact] += 1
    finding.utility = verdict.utility
    finding.total_utility += verdict.utility
    finding.total_value += verdict.value


cdef inline void note_differences(Race* race) noexcept nogil:
    cdef Set rest = race.running
    cdef Set others
    cdef float difference
    cdef int move, other
    while rest:
        move, others = pop_lowest(&rest), race.running
        while others:
            other = pop_lowest(&others)
            difference = race.findings[other].utility - race.findings[move].utility
            race.squares[move][other] += difference * difference


cdef inline void try_deal(Table* table, Tree* tree, Race* race, int most) noexcept nogil:
    """Try each running move, as far as `most` iterations in all allow."""
    cdef Set waiting = race.running
    cdef Verdict verdict, other
    cdef Doubt doubt
    cdef int move
    next_deal(table, &race.belief, &race.rng)
    cdef Rng luck = random_word(&race.rng)
    while waiting and race.done < most:
        move, doubt.node = pop_lowest(&waiting), NULL
        verdict = play_line(table, tree, &race.belief, move, &doubt, luck)
        note_verdict(&race.findings[move], verdict)
        race.done += 1
        if doubt.node:
            other = play_line(table, tree, &race.belief, move, &doubt, luck)
            settle_doubt(table, tree, &doubt, other.utility - verdict.utility)
    note_differences(race)


cdef inline void rescore(Table* table, Finding* findings, Set moves, Set running) noexcept nogil:
    """Score the moves in the running. Those that dropped out stay as far behind as they were."""
    cdef double total = 0
    cdef double visits = 0
    cdef float shift = 0
    cdef float weight = table.settings.prior_weight + <float>0.01
    cdef Set rest = running
    cdef Finding* finding
    cdef int move
    while rest:
        finding = &findings[pop_lowest(&rest)]
        total += finding.total_utility
        visits += finding.visits
    rest = running
    while rest:
        move = pop_lowest(&rest)
        finding = &findings[move]
        shift -= finding.score
        finding.score = leaning(table, move) + (
            finding.total_utility - finding.visits * total / max(visits, 1) + weight * finding.prior
        ) / (finding.visits + weight)
        shift += finding.score
    rest = moves & ~running
    while rest:
        findings[pop_lowest(&rest)].score += shift / count(running)


cdef inline int leader_of(const Finding* findings, Set moves) noexcept nogil:
    cdef float scores[MOVES]
    cdef Set rest = moves
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        scores[move] = findings[move].score
    return best_move(moves, scores)


cdef inline Set best_few(const Finding* findings, Set running, int few) noexcept nogil:
    cdef Set kept = 0
    while count(kept) < min(few, count(running)):
        kept |= bit(leader_of(findings, running ^ kept))
    return kept


cdef inline Set contenders(Table* table, const Race* race, float price) noexcept nogil:
    """The leader, and each move whose chance of being better is worth as long a look again."""
    cdef const Finding* findings = &race.findings[0]
    cdef int best = leader_of(findings, race.running)
    cdef const Finding* leader = &findings[best]
    cdef float deals = leader.visits
    cdef float gap, variance, lead, error
    cdef Set kept = bit(best)
    cdef Set rest = race.running ^ kept
    cdef int move
    while rest:
        move = pop_lowest(&rest)
        gap = (leader.total_utility - findings[move].total_utility) / deals
        variance = (race.squares[best][move] + UNSEEN_SQUARES) / deals - gap * gap
        variance = max(variance, UNSEEN_SQUARES / deals)
        # The policy can be far out, so its word counts only as far as the results allow.
        lead = gap + leaning(table, best) - leaning(table, move) + sqrtf(variance / deals)
        lead = min(lead, leader.score - findings[move].score)
        error = sqrtf(variance / (deals + table.settings.prior_weight))
        if lead < 0 or expected_excess(lead, error) > price * deals:
            kept |= bit(move)
    return kept


cdef inline Set distinct_moves(Table* table, Set moves) noexcept nogil:
    cdef Set distinct = 0
    cdef Set rest = moves
    while rest:
        distinct |= bit(twin(table, moves, pop_lowest(&rest)))
    return distinct


cdef inline void start_race(Table* table, Race* race) noexcept nogil:
    cdef float values[MOVES]
    cdef Set rest = race.moves
    cdef int move
    race.running, race.done = race.moves, 0
    start_belief(table, &race.belief, &race.rng)
    set_up(table, race.belief.hands, &race.rng)
    seat_kinds(table, race.belief.kinds)
    advantages(table, race.moves, values)
    cdef float top = values[best_move(race.moves, values)]
    while rest:
        move = pop_lowest(&rest)
        memset(race.squares[move], 0, sizeof(race.squares[move]))
        memset(&race.findings[move], 0, sizeof(Finding))
        race.findings[move].prior = max(values[move] - top, WORST_PRIOR)


cdef inline bint run_guided(
    Table* table, Tree* tree, Race* race, const Budget* budget
) noexcept nogil:
    """Returns whether it was interrupted. The race's `moves` are distinct."""
    cdef int most = budget.iterations
    cdef float price = table.settings.thrift / most / most  # Of an iteration.
    cdef int stages = highest((count(race.moves) - 1) | 1) + 1
    cdef int stage_end = most // stages
    cdef int deals = 0
    cdef bint is_cut_short = False
    start_race(table, race)
    while race.done < most and not is_cut_short:
        try_deal(table, tree, race, most)
        deals += 1
        if price and deals >= least_deals(table) and deals % DEALS_PER_REVIEW == 0:
            rescore(table, race.findings, race.moves, race.running)
            race.running = contenders(table, race, price)
            if is_single(race.running):
                return False
        if stage_end <= race.done < most:
            stages -= 1
            stage_end = race.done + (most - race.done) // stages
            rescore(table, race.findings, race.moves, race.running)
            race.running = best_few(race.findings, race.running, 1 << stages)
        is_cut_short = race.done < most and is_interrupted(budget)
    rescore(table, race.findings, race.moves, race.running)
    return is_cut_short


cdef inline void look_closer(
    Table* table, Tree* tree, Race* race, const Budget* budget, int visits
) noexcept nogil:
    """Try the winner until it has these visits, for the sake of its forecast. No score changes."""
    cdef int best = leader_of(race.findings, race.running)
    race.running = bit(best)
    while race.findings[best].visits < visits and race.done < budget.iterations:
        if is_interrupted(budget):
            return
        try_deal(table, tree, race, budget.iterations)
