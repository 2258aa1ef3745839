# Self-play for Whot. A deal is too long and too lucky to learn from its result alone, so the value
# network judges the position after every legal move. The policy learns from those judgements, and
# the value network from its own later ones (temporal differences, with a trace).

from libc.stdint cimport int16_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, is_single, lowest, pop_lowest
from cardbots.ext.base.chance cimport Rng, random_below, random_fraction, random_member, random_word
from cardbots.ext.nn.network cimport MOVE_TRAITS, Features
from cardbots.ext.search.contract cimport MOVES, Knowledge
from cardbots.ext.search.lessons cimport PolicyLessons, ValueLessons, add_example, add_move, is_full
from cardbots.ext.search.odds cimport move_by_odds, softmax
from cardbots.ext.search.tuning cimport SNAPSHOT_SHARE
from cardbots.ext.whot.features cimport (
    PACES,
    POINTS_ROW,
    POINTS_UNIT,
    TURNS_ROW,
    TURNS_UNIT,
    WHOT_POLICY_ROWS,
    WHOT_VALUE_ROWS,
    Aims,
    Forecast,
    whot_forecast,
    whot_policy,
    whot_policy_features,
    whot_traits,
    whot_value_features,
)
from cardbots.ext.whot.heuristic cimport whot_heuristic
from cardbots.ext.whot.public cimport Public, forget_habits, play_in_public
from cardbots.ext.whot.rules cimport (
    SINGLE,
    WHOT_SEATS,
    Whot,
    WhotRules,
    whot_deal,
    whot_legal,
    whot_play,
    whot_start,
)
from cardbots.ext.whot.style cimport GameSettings, apply_style
from cardbots.ext.whot.tuning cimport (
    PACE_COSTS,
    WHOT_LEAST_WEIGHT,
    WHOT_SLIP,
    WHOT_TRACE,
    WHOT_VALUE_SHARE,
)
from cardbots.ext.whot.utility cimport points_margin

cdef enum:
    LONGEST_LESSON = 200  # In turns. The value network's own forecast stands in for the rest.


cdef struct Step:
    Forecast expected  # The mean over the policy's moves.
    Forecast reached  # After the move that was made.
    int to_move
    int example  # -1 if the position was not kept.


cdef inline void deal_table(
    Whot* game, Public* seen, const WhotRules* rules, int players, Rng* rng
) noexcept nogil:
    cdef bint is_dealt = False
    while not is_dealt:
        whot_start(game, rules, below(players), 0)
        game.luck = rng[0]
        is_dealt = whot_deal(game)
        rng[0] = game.luck
    memset(seen.sizes, rules.hand_size, sizeof(seen.sizes))
    game.luck = random_word(rng)
    seen.discards = 0
    forget_habits(seen)


cdef inline float worth(const Forecast* forecast, Aims aims, const Whot* game) noexcept nogil:
    cdef float cost = PACE_COSTS[aims.pace] * forecast.turns
    if aims.for_points:
        return points_margin(forecast, game.seats, game.to_move) - cost
    return forecast.wins[game.to_move] - cost


cdef inline void add_share(Forecast* total, const Forecast* part, float share) noexcept nogil:
    cdef int seat
    for seat in range(WHOT_SEATS):
        total.wins[seat] += share * part.wins[seat]
        total.points[seat] += share * part.points[seat]
    total.turns += share * part.turns


cdef inline void write_targets(
    const Step* steps, int length, int players, ValueLessons* lessons
) noexcept nogil:
    cdef Forecast later = steps[length - 1].reached
    cdef Forecast target
    cdef float* row
    cdef int index, place, seat
    for index in range(length - 1, -1, -1):
        target = steps[index].expected
        add_share(&target, &later, WHOT_TRACE)
        add_share(&target, &steps[index].reached, -WHOT_TRACE)
        later = target
        if steps[index].example < 0:
            continue
        row = lessons.targets + steps[index].example * WHOT_VALUE_ROWS
        for place in range(WHOT_SEATS):
            seat = (steps[index].to_move + place) % players
            row[place] = target.wins[seat] if place < players else -9
            row[POINTS_ROW + place] = target.points[seat] / POINTS_UNIT
        row[TURNS_ROW] = target.turns / TURNS_UNIT


cdef inline void teach_policy(
    const Whot* game,
    Public seen,
    Aims aims,
    Set moves,
    const float* odds,
    const Forecast* outcomes,
    Rng* rng,
    PolicyLessons* lessons,
) noexcept nogil:
    cdef Features features
    cdef int16_t traits[MOVE_TRAITS]
    cdef float result
    cdef int move
    if random_fraction(rng) < SNAPSHOT_SHARE:
        seen.discards = 0
        forget_habits(&seen)
    whot_policy_features(game, &seen, aims, &features)
    add_example(&lessons.inputs, &features)
    while moves:
        move = pop_lowest(&moves)
        whot_traits(game, &seen, move, traits)
        result = worth(&outcomes[move], aims, game)
        add_move(lessons, traits, result, odds[move] + WHOT_LEAST_WEIGHT)


cdef inline dict shapes_of(const WhotRules* rules):
    """Found by describing any position."""
    cdef Rng rng = 0
    cdef Whot game
    cdef Public seen
    cdef Features policy, value
    deal_table(&game, &seen, rules, 2, &rng)
    whot_policy_features(&game, &seen, Aims(0, False), &policy)
    whot_value_features(&game, Aims(0, False), &value)
    return {"policy": (policy.size, WHOT_POLICY_ROWS), "value": (value.size, WHOT_VALUE_ROWS)}


cdef inline void play_lesson(
    const Knowledge* knowledge,
    const GameSettings* style,
    const WhotRules* rules,
    int players,
    Rng* rng,
    PolicyLessons* policy_lessons,
    ValueLessons* value_lessons,
) noexcept nogil:
    """Play one deal, adding examples while there is room."""
    cdef Whot game, after
    cdef Public seen
    cdef Features features
    cdef Step steps[LONGEST_LESSON]
    cdef Step* step
    cdef Forecast outcomes[MOVES]
    cdef float odds[MOVES]
    # Slow paces come up more often: they are the harder to learn, and the ones the levels use.
    cdef int pace = min(random_below(rng, PACES), random_below(rng, PACES))
    cdef Aims aims = Aims(pace, rules.match != SINGLE)
    cdef Set moves, rest
    cdef int move
    deal_table(&game, &seen, rules, players, rng)
    while not game.ending and game.turn < LONGEST_LESSON:
        step = &steps[game.turn]
        step.to_move, step.example = game.to_move, -1
        if not is_full(&value_lessons.inputs) and random_fraction(rng) < WHOT_VALUE_SHARE:
            step.example = value_lessons.inputs.count
            whot_value_features(&game, aims, &features)
            add_example(&value_lessons.inputs, &features)

        moves = rest = whot_legal(&game)
        odds[lowest(moves)] = 1
        if not is_single(moves):
            if game.follow_ups:
                whot_heuristic(&game, &seen, moves, odds)
            else:
                whot_policy(knowledge.policy, &game, &seen, aims, moves, odds)
            apply_style(style, &game, moves, odds)
            softmax(moves, odds, knowledge.temperature, odds)
        memset(&step.expected, 0, sizeof(Forecast))
        step.expected.turns = 1
        while rest:
            move = pop_lowest(&rest)
            after = game
            whot_play(&after, move)
            whot_forecast(knowledge.value, &after, aims, &outcomes[move])
            add_share(&step.expected, &outcomes[move], odds[move])
        if not (is_single(moves) or game.follow_ups or is_full(&policy_lessons.inputs)):
            teach_policy(&game, seen, aims, moves, odds, outcomes, rng, policy_lessons)

        if random_fraction(rng) < WHOT_SLIP:
            move = random_member(rng, moves)
        else:
            move = move_by_odds(moves, odds, rng)
        step.reached = outcomes[move]
        play_in_public(&game, &seen, move)
    write_targets(steps, game.turn, players, value_lessons)
