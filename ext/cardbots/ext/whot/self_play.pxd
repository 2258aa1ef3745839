# Self-play for Whot. A deal is too long and too lucky to learn from its result alone, so the value
# network judges positions. The policy learns from its judgements a few turns after each move, and
# the value network from its own later ones (temporal differences, with a trace).

from libc.stdint cimport int16_t
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, has, is_single, lowest, pop_lowest
from cardbots.ext.base.chance cimport (
    Rng,
    random_below,
    random_fraction,
    random_member,
    random_word,
)
from cardbots.ext.nn.network cimport MOVE_TRAITS, Features, Layers
from cardbots.ext.search.contract cimport MOVES
from cardbots.ext.search.lessons cimport (
    Player,
    PolicyLessons,
    Seating,
    ValueLessons,
    add_example,
    add_move,
    is_full,
)
from cardbots.ext.search.odds cimport move_by_odds, softmax
from cardbots.ext.search.tuning cimport SNAPSHOT_SHARE
from cardbots.ext.whot.aims cimport HOARDER, PACES, Aims, Forecast
from cardbots.ext.whot.options cimport SINGLE, WhotRules
from cardbots.ext.whot.policy cimport (
    WHOT_POLICY_ROWS,
    whot_policy,
    whot_policy_features,
    whot_traits,
)
from cardbots.ext.whot.public cimport Public, forget_habits, play_in_public
from cardbots.ext.whot.rules cimport (
    WHOT_SEATS,
    Whot,
    whot_deal,
    whot_is_card,
    whot_legal,
    whot_start,
)
from cardbots.ext.whot.style cimport GameSettings, apply_style, usual_style, whot_in_style
from cardbots.ext.whot.tuning cimport (
    DRAW_COSTS,
    LESSON_LOOKAHEAD,
    PACE_COSTS,
    WHOT_LEAST_WEIGHT,
    WHOT_SLIP,
    WHOT_TRACE,
    WHOT_VALUE_SHARE,
)
from cardbots.ext.whot.utility cimport points_margin
from cardbots.ext.whot.value cimport (
    DRAWS_ROW,
    DRAWS_UNIT,
    POINTS_ROW,
    POINTS_UNIT,
    TURNS_ROW,
    TURNS_UNIT,
    WHOT_VALUE_ROWS,
    whot_forecast,
    whot_result,
    whot_value_features,
)

cdef enum:
    LONGEST_LESSON = 200  # In turns. The value network's own forecast stands in for the rest.


cdef struct Deal:
    Whot game
    Public seen
    Aims aims


cdef struct Step:
    Forecast expected  # The mean over the policy's moves.
    Forecast reached  # After the move that was made.
    int to_move
    int example  # -1 if the position was not kept.


cdef inline Deal deal_table(const WhotRules* rules, int players, Rng* rng) noexcept nogil:
    cdef Deal deal
    cdef bint is_dealt = False
    while not is_dealt:
        whot_start(&deal.game, rules, below(players), random_below(rng, players))
        deal.game.luck = random_word(rng)
        is_dealt = whot_deal(&deal.game)
    memset(deal.seen.sizes, rules.hand_size, sizeof(deal.seen.sizes))
    deal.seen.discards = 0
    forget_habits(&deal.seen)
    memset(&deal.aims, 0, sizeof(Aims))
    deal.aims.for_points = rules.match != SINGLE
    return deal


cdef inline Deal seat_players(const Seating* table, Rng* rng) noexcept nogil:
    cdef Deal deal = deal_table(<const WhotRules*>table.rules, table.size, rng)
    cdef int seat
    for seat in range(table.size):
        deal.aims.kinds[seat] = table.players[seat].kind
    return deal


cdef inline Set find_odds(const Player* player, const Deal* deal, float* odds) noexcept nogil:
    """Returns the moves that are in the player's style."""
    cdef GameSettings style = usual_style(player.kind)
    cdef Set moves = whot_in_style(&style, &deal.game, whot_legal(&deal.game))
    odds[lowest(moves)] = 1
    if not is_single(moves):
        whot_policy(player.policy, &deal.game, &deal.seen, &deal.aims, moves, odds)
        apply_style(&style, &deal.game, moves, odds)
        softmax(moves, odds, player.temperature, odds)
    return moves


cdef inline float worth(const Forecast* forecast, const Deal* deal, int seat) noexcept nogil:
    cdef float cost = PACE_COSTS[deal.aims.pace] * forecast.turns
    cost += DRAW_COSTS[deal.aims.kinds[seat]] * forecast.draws[seat]
    if deal.aims.for_points:
        return points_margin(forecast, deal.game.seats, seat) - cost
    return forecast.wins[seat] - cost


cdef inline void add_share(Forecast* total, const Forecast* part, float share) noexcept nogil:
    cdef int seat
    for seat in range(WHOT_SEATS):
        total.wins[seat] += share * part.wins[seat]
        total.points[seat] += share * part.points[seat]
        total.draws[seat] += share * part.draws[seat]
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
            row[DRAWS_ROW + place] = target.draws[seat] / DRAWS_UNIT
        row[TURNS_ROW] = target.turns / TURNS_UNIT


cdef inline float worth_later(
    const Seating* table, const Layers* judge, Deal deal, int move, Rng luck
) noexcept nogil:
    """The value network is nearly blind to what one card does to the next few turns."""
    cdef int seat = deal.game.to_move
    cdef int start = deal.game.turn
    cdef int draws = 0
    cdef float odds[MOVES]
    cdef Forecast outcome
    cdef Set moves
    play_in_public(&deal.game, &deal.seen, move)
    while not deal.game.ending and deal.game.turn <= start + LESSON_LOOKAHEAD:
        moves = find_odds(table.players[deal.game.to_move], &deal, odds)
        move = move_by_odds(moves, odds, &luck)
        draws += deal.game.to_move == seat and not is_single(moves) and not whot_is_card(move)
        play_in_public(&deal.game, &deal.seen, move)
    whot_forecast(judge, &deal.game, &deal.seen, &deal.aims, &outcome)
    outcome.turns += deal.game.turn - start
    outcome.draws[seat] += draws
    return worth(&outcome, &deal, seat)


cdef inline void teach_policy(
    const Seating* table,
    const Layers* judge,
    const Deal* deal,
    Set moves,
    const float* odds,
    Rng* rng,
    PolicyLessons* lessons,
) noexcept nogil:
    cdef Deal shown = deal[0]
    cdef Rng luck = random_word(rng)
    cdef Features features
    cdef int16_t traits[MOVE_TRAITS]
    cdef float result
    cdef int move
    if random_fraction(rng) < SNAPSHOT_SHARE:
        shown.seen.discards = 0
        forget_habits(&shown.seen)
    whot_policy_features(&shown.game, &shown.seen, &shown.aims, &features)
    add_example(&lessons.inputs, &features)
    while moves:
        move = pop_lowest(&moves)
        whot_traits(&shown.game, &shown.seen, move, traits)
        result = worth_later(table, judge, deal[0], move, luck)
        add_move(lessons, traits, result, odds[move] + WHOT_LEAST_WEIGHT)


cdef inline void foresee(
    const Layers* judge, Deal deal, int move, Forecast* outcome
) noexcept nogil:
    play_in_public(&deal.game, &deal.seen, move)
    whot_forecast(judge, &deal.game, &deal.seen, &deal.aims, outcome)


cdef inline void weigh_moves(
    const Layers* judge,
    const Deal* deal,
    Set moves,
    const float* odds,
    Forecast* outcomes,
    Step* step,
) noexcept nogil:
    cdef int seat = deal.game.to_move
    cdef bint pays = deal.aims.kinds[seat] != HOARDER and not is_single(moves)
    cdef int move
    memset(&step.expected, 0, sizeof(Forecast))
    step.expected.turns = 1
    while moves:
        move = pop_lowest(&moves)
        foresee(judge, deal[0], move, &outcomes[move])
        add_share(&step.expected, &outcomes[move], odds[move])
        if pays and not whot_is_card(move):
            step.expected.draws[seat] += odds[move]


cdef inline void play_lesson(
    const Seating* table,
    const Layers* judge,
    Rng* rng,
    PolicyLessons* choices,
    ValueLessons* values,
) noexcept nogil:
    """Play one deal, adding examples while there is room."""
    cdef Deal deal = seat_players(table, rng)
    cdef const Player* player
    cdef Features features
    cdef Step steps[LONGEST_LESSON]
    cdef Step* step
    cdef Forecast outcomes[MOVES]
    cdef float odds[MOVES]
    cdef Set moves
    cdef int move
    # The strong levels play at the slowest pace, so it comes up most.
    deal.aims.pace = random_below(rng, PACES) * random_below(rng, 2)
    while not deal.game.ending and deal.game.turn < LONGEST_LESSON:
        step, player = &steps[deal.game.turn], table.players[deal.game.to_move]
        step.to_move, step.example = deal.game.to_move, -1
        if not is_full(&values.inputs) and random_fraction(rng) < WHOT_VALUE_SHARE:
            step.example = values.inputs.count
            whot_value_features(&deal.game, &deal.seen, &deal.aims, &features)
            add_example(&values.inputs, &features)

        moves = find_odds(player, &deal, odds)
        weigh_moves(judge, &deal, moves, odds, outcomes, step)
        if player.learns and not is_single(moves) and not is_full(&choices.inputs):
            teach_policy(table, judge, &deal, moves, odds, rng, choices)

        if random_fraction(rng) < WHOT_SLIP:
            move = random_member(rng, whot_legal(&deal.game))
        else:
            move = move_by_odds(moves, odds, rng)
        if not has(moves, move):
            foresee(judge, deal, move, &outcomes[move])
        step.reached = outcomes[move]
        play_in_public(&deal.game, &deal.seen, move)
    write_targets(steps, deal.game.turn, table.size, values)


cdef inline float play_trial(const Seating* table, Rng rng) noexcept nogil:
    """The first seat's share of the win."""
    cdef Deal deal = seat_players(table, &rng)
    cdef Forecast result
    cdef float odds[MOVES]
    cdef Set moves
    while not deal.game.ending:
        moves = find_odds(table.players[deal.game.to_move], &deal, odds)
        play_in_public(&deal.game, &deal.seen, move_by_odds(moves, odds, &rng))
    whot_result(&deal.game, &result)
    return result.wins[0]


cdef inline dict shapes_of(const WhotRules* rules):
    """Found by describing any position."""
    cdef Rng rng = 0
    cdef Deal deal = deal_table(rules, 2, &rng)
    cdef Features policy, value
    whot_policy_features(&deal.game, &deal.seen, &deal.aims, &policy)
    whot_value_features(&deal.game, &deal.seen, &deal.aims, &value)
    return {"policy": (policy.size, WHOT_POLICY_ROWS), "value": (value.size, WHOT_VALUE_ROWS)}
