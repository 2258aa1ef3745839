# Learns each seat's profile from the earlier rounds, in which every hand has come to light.
#
# A seat is of one *school*: it plays nearly as the policy does, or loosely so, or by habits of its
# own, or at random. Each school has its own guess at the seat's habits, which predicts a move and
# then learns from it. The better a school's predictions were, the more say it has in the profile.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, has, is_single, pop_lowest
from cardbots.ext.nn.network cimport Layers
from cardbots.ext.search.contract cimport MOVES
from cardbots.ext.search.odds cimport decay
from cardbots.ext.whist.cues cimport (
    ABOVE_ITS_TWIN,
    ADVANTAGE,
    ANY_BID,
    ANY_CARD,
    CANNOT_WIN,
    CAN_WIN,
    CARD_BY_PLACE,
    COUNTED,
    CUES,
    LEADS,
    NEAR_ITS_COUNT,
    PLACES,
    SCOPES,
    SITUATIONS,
    STRONGEST,
    STRONGEST_LOSER,
    WEAKEST,
    WINS,
    Cues,
    count_hand,
)
from cardbots.ext.whist.policy cimport whist_policy
from cardbots.ext.whist.profile cimport (
    Habits,
    Profile,
    add_scopes,
    find_cues,
    odds_by_habit,
    own_count,
)
from cardbots.ext.whist.public cimport Public, forget_tells, play_in_public
from cardbots.ext.whist.rules cimport OPEN, Whist, WhistRules, whist_legal, whist_sight
from cardbots.ext.whist.tuning cimport (
    COUNT_NOISE,
    COUNT_SPREAD,
    ERRATIC_SHARE,
    LEAST_SCHOOL_SHARE,
    NARROW_HABITS,
    ROUNDS_STUDIED,
    SCHOOLS,
    SCHOOL_COUNT,
    SURELY_SOUND,
    TWIN_SPREAD,
    USUAL_TRICKS_PER,
    School,
)
from cardbots.ext.whist.view cimport FinishedRound, Position, whist_deal_again

cdef enum:
    BISECTIONS = 7


cdef struct Guess:
    Habits habits
    Habits variances
    float share  # The chance that the seat is of this school.


cdef struct Study:
    # Of one seat.
    Profile profile
    float erratic_chance
    Guess guesses[SCHOOL_COUNT]
    float count_covariances[COUNTED][COUNTED]  # Of `tricks_per`.


cdef inline void expect_conventions(Habits* habits, float weight) noexcept nogil:
    cdef int ducking = CARD_BY_PLACE
    cdef int needing = CARD_BY_PLACE + PLACES
    habits.weights[ducking + LEADS][WEAKEST] = weight
    habits.weights[ducking + CANNOT_WIN][STRONGEST] = weight
    habits.weights[ducking + CAN_WIN][STRONGEST_LOSER] = weight
    habits.weights[ducking + CAN_WIN][WINS] = -weight
    habits.weights[needing + LEADS][STRONGEST] = weight
    habits.weights[needing + CANNOT_WIN][WEAKEST] = weight
    habits.weights[needing + CAN_WIN][WINS] = weight


cdef inline void first_guess(const School* school, Guess* guess) noexcept nogil:
    cdef float* variances
    cdef float spread
    cdef int situation, cue
    memset(guess, 0, sizeof(Guess))
    guess.share = school.share
    guess.habits.weights[ANY_BID][ADVANTAGE] = school.sharpness
    guess.habits.weights[ANY_CARD][ADVANTAGE] = school.sharpness
    guess.habits.weights[ANY_BID][NEAR_ITS_COUNT] = school.counting
    expect_conventions(&guess.habits, school.convention)
    for situation in range(SITUATIONS):
        variances = guess.variances.weights[situation]
        spread = school.habit_spread * (NARROW_HABITS if situation >= CARD_BY_PLACE else 1)
        for cue in range(CUES):
            variances[cue] = spread * spread
        variances[ADVANTAGE] = school.sharpness_spread * school.sharpness_spread
        if situation >= ANY_CARD:
            variances[ABOVE_ITS_TWIN] = TWIN_SPREAD * TWIN_SPREAD


cdef inline void begin_study(Study* study) noexcept nogil:
    cdef int index
    memset(study, 0, sizeof(Study))
    study.erratic_chance = ERRATIC_SHARE
    for index in range(SCHOOL_COUNT):
        first_guess(&SCHOOLS[index], &study.guesses[index])
    for index in range(COUNTED):
        study.profile.tricks_per[index] = USUAL_TRICKS_PER[index]
        study.count_covariances[index][index] = COUNT_SPREAD * COUNT_SPREAD


cdef inline void learn_count(Study* study, const Whist* game, int bid) noexcept nogil:
    """One step of recursive least squares."""
    cdef float counts[COUNTED]
    cdef float gains[COUNTED]
    cdef int row, column
    count_hand(game, counts)
    for row in range(COUNTED):
        gains[row] = own_count(study.count_covariances[row], counts)
    cdef float variance = own_count(gains, counts) + COUNT_NOISE * COUNT_NOISE
    cdef float error = bid - own_count(study.profile.tricks_per, counts)
    for row in range(COUNTED):
        study.profile.tricks_per[row] += gains[row] * error / variance
        for column in range(COUNTED):
            study.count_covariances[row][column] -= gains[row] * gains[column] / variance


cdef inline float surprise_left(float odds, float variance) noexcept nogil:
    """The move's log odds rise by `variance` times this, which is then its chance of not being
    made. That is the likeliest step; one along the gradient would overshoot.
    """
    cdef float surprise = (1 - odds) / 2
    cdef float step = surprise
    cdef float others
    cdef int _
    for _ in range(BISECTIONS):
        others, step = (1 - odds) * decay(-variance * surprise), step / 2
        surprise += step if others > surprise * (others + odds) else -step
    return surprise


cdef inline void learn_habits(
    Guess* guess, const Cues* cues, Set moves, const float* odds, int move, float trust
) noexcept nogil:
    """Lean towards the cues in which this move differs from those passed over."""
    cdef float gaps[CUES]
    cdef float variances[CUES]
    cdef float passed_over = 1e-9
    cdef float variance = 0
    cdef float* doubts
    cdef int other, cue, scope
    memset(gaps, 0, sizeof(gaps))
    moves ^= bit(move)
    while moves:
        other = pop_lowest(&moves)
        passed_over += odds[other]
        for cue in range(CUES):
            gaps[cue] += odds[other] * (cues.of_move[move][cue] - cues.of_move[other][cue])
    add_scopes(&guess.variances, cues, variances)
    for cue in range(CUES):
        gaps[cue] /= passed_over
        variance += variances[cue] * gaps[cue] * gaps[cue]
    cdef float surprise = surprise_left(odds[move], variance * trust) * trust
    cdef float curvature = surprise * (1 - surprise)
    cdef float learnt = curvature / (1 + curvature * variance)
    for scope in range(SCOPES):
        doubts = guess.variances.weights[cues.situations[scope]]
        for cue in range(CUES):
            guess.habits.weights[cues.situations[scope]][cue] += doubts[cue] * gaps[cue] * surprise
            doubts[cue] -= doubts[cue] * gaps[cue] * doubts[cue] * gaps[cue] * learnt


cdef inline void study_move(
    Study* study, const Layers* net, const Whist* game, const Public* seen, int move
) noexcept nogil:
    cdef Set moves = whist_legal(game)
    cdef float odds[MOVES]
    cdef Cues cues
    cdef Guess* guess
    cdef float meant, chance
    cdef int school
    if is_single(moves) or whist_sight(game) != OPEN:
        return
    whist_policy(net, game, seen, moves, odds)
    find_cues(&study.profile, game, moves, odds, &cues)
    study.erratic_chance /= count(moves)
    cdef float total = study.erratic_chance
    for school in range(SCHOOL_COUNT):
        guess = &study.guesses[school]
        odds_by_habit(&guess.habits, &cues, moves, odds)
        meant = (1 - SCHOOLS[school].slips) * odds[move]
        chance = meant + SCHOOLS[school].slips / count(moves)
        learn_habits(guess, &cues, moves, odds, move, meant / chance)
        guess.share *= chance
        total += guess.share
    study.erratic_chance = max(study.erratic_chance / total, LEAST_SCHOOL_SHARE)
    for school in range(SCHOOL_COUNT):
        guess = &study.guesses[school]
        guess.share = max(guess.share / total, LEAST_SCHOOL_SHARE)
    if game.bids_left:
        learn_count(study, game, move)


cdef inline void study_round(
    Study* studies,
    Set seats,
    const Layers* net,
    const WhistRules* rules,
    const FinishedRound* finished,
) noexcept nogil:
    cdef Whist game
    cdef Public seen
    cdef int turn, move
    whist_deal_again(&game, rules, finished)
    forget_tells(&seen)
    for turn in range(-rules.players, (finished.size - 1) * rules.players):
        move = finished.cards[turn] if turn >= 0 else finished.bids[game.to_move]
        if has(seats, game.to_move):
            study_move(&studies[game.to_move], net, &game, &seen, move)
        play_in_public(&game, &seen, move)


cdef inline void end_study(Study* study) noexcept nogil:
    cdef float total = 0
    cdef float say
    cdef int school, situation, cue
    for school in range(SCHOOL_COUNT):
        total += study.guesses[school].share
    study.profile.is_sound = study.guesses[0].share > SURELY_SOUND * total
    for school in range(SCHOOL_COUNT):
        say = study.guesses[school].share / total
        study.profile.slips += say * SCHOOLS[school].slips
        for situation in range(SITUATIONS):
            for cue in range(CUES):
                study.profile.habits.weights[situation][cue] += (
                    say * study.guesses[school].habits.weights[situation][cue]
                )


cdef inline Set study_rounds(
    Study* studies, const Position* position, const Layers* net
) noexcept nogil:
    """Returns the seats whose studies were filled in: all but the mover's."""
    cdef const WhistRules* rules = position.game.rules
    cdef Set seats = below(rules.players) ^ bit(position.game.to_move)
    cdef int index, seat
    for seat in range(rules.players):
        begin_study(&studies[seat])
    for index in range(max(0, position.earlier_count - ROUNDS_STUDIED), position.earlier_count):
        study_round(studies, seats, net, rules, position.earlier + index)
    for seat in range(rules.players):
        end_study(&studies[seat])
    return seats
