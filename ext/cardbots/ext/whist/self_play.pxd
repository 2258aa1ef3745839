# Self-play for Whist. At each choice, every move worth a look is played out on the true deal with
# the same luck. Their differences teach far more than the result of the one move that was made.

from libc.stdint cimport int16_t, uint8_t

from cardbots.ext.base.bits cimport Set, bit, has, is_single, lowest, pop_lowest
from cardbots.ext.base.chance cimport (
    Rng,
    random_below,
    random_bit,
    random_fraction,
    random_member,
    random_subset,
    random_word,
    seeded,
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
from cardbots.ext.whist.features cimport Slots, whist_features
from cardbots.ext.whist.heuristic cimport allow_for_scoring
from cardbots.ext.whist.policy cimport WHIST_ROWS, needs_allowance, whist_policy, whist_traits
from cardbots.ext.whist.public cimport (
    Public,
    as_secret_bidder_sees,
    distinct_cards,
    forget_tells,
    play_in_public,
)
from cardbots.ext.whist.rules cimport (
    DEALER,
    OPEN,
    WHIST_CARDS,
    WHIST_SEATS,
    WHIST_SUITS,
    Whist,
    WhistRules,
    whist_dealer,
    whist_hides_bids,
    whist_legal,
    whist_sight,
    whist_stake,
    whist_start,
    whist_suit,
    whist_suit_of,
    whist_turns_up_a_card,
)
from cardbots.ext.whist.tuning cimport (
    WHIST_LEAST_WEIGHT,
    WHIST_RARE_LOOK,
    WHIST_SLIP,
    WHIST_SURE_LOOK,
)
from cardbots.ext.whist.utility cimport whist_margin

cdef enum:
    NO_LINE = MOVES - 1  # It is no move.


cdef struct Round:
    Whist game
    Public seen
    int turn
    Rng luck  # With the turn, it decides each choice in a play-out. So play-outs can be reused.


cdef struct Line:
    # A round played out from some turn.
    uint8_t moves[WHIST_SEATS + WHIST_CARDS]  # By turn.
    Whist end


cdef inline Round deal_round(const WhistRules* rules, int size, Rng* rng) noexcept nogil:
    cdef Round round
    cdef Set hands[WHIST_SEATS]
    cdef Set deck = rules.pack
    cdef int seat, suit
    for seat in range(rules.players):
        hands[seat] = random_subset(rng, deck, size)
        deck ^= hands[seat]
    cdef bint from_dealer = whist_turns_up_a_card(rules, size) and rules.trump_from == DEALER
    cdef bint from_stock = whist_turns_up_a_card(rules, size) and not from_dealer
    cdef Set turned_up = random_bit(rng, deck) if from_stock else 0
    cdef Set trumps = whist_suit_of(lowest(turned_up)) if turned_up else 0
    if rules.trump_order and not has(rules.no_trump_sizes, size):
        suit = random_member(rng, rules.trump_order)
        trumps = whist_suit(suit) if suit < WHIST_SUITS else 0
    whist_start(&round.game, rules, size, random_below(rng, rules.players), trumps, turned_up)
    if from_dealer:
        round.game.dealers_card = random_bit(rng, hands[whist_dealer(&round.game)])
        round.game.trumps = whist_suit_of(lowest(round.game.dealers_card))
    for seat in range(rules.players):
        round.game.hands[seat] = hands[seat]
    forget_tells(&round.seen)
    round.turn, round.luck = 0, random_word(rng)
    return round


cdef inline void take_turn(Round* round, int move) noexcept nogil:
    play_in_public(&round.game, &round.seen, move)
    round.turn += 1


cdef inline Set find_odds(
    const Player* player, const Round* round, float temperature, float* odds
) noexcept nogil:
    """Returns the distinct moves. A lone one is given no odds."""
    cdef Set moves = distinct_cards(&round.game, whist_legal(&round.game))
    if not is_single(moves):
        whist_policy(player.policy, &round.game, &round.seen, moves, odds)
        softmax(moves, odds, temperature, odds)
    return moves


cdef inline void play_out(const Seating* table, Round round, Line* line) noexcept nogil:
    """With more care than the round itself is played, which has to explore."""
    cdef const Player* player
    cdef float odds[MOVES]
    cdef Set moves
    cdef Rng rng
    while round.game.tricks_left:
        player, rng = table.players[round.game.to_move], seeded(round.luck + round.turn)
        moves = find_odds(player, &round, player.temperature / 2, odds)
        line.moves[round.turn] = (
            lowest(moves) if is_single(moves) else move_by_odds(moves, odds, &rng)
        )
        take_turn(&round, line.moves[round.turn])
    line.end = round.game


cdef inline float result_of(const Line* line, int seat) noexcept nogil:
    return whist_margin(&line.end, seat) / whist_stake(&line.end)


cdef inline void forget_old_tricks(Round* round, Set turned_up) noexcept nogil:
    cdef int seat
    round.game.shown = turned_up | round.game.trick
    forget_tells(&round.seen)
    for seat in range(round.game.rules.players):
        round.game.lacks[seat] = 0


cdef inline float chance_of_a_look(float odds) noexcept nogil:
    return min(<float>1, max(odds / WHIST_SURE_LOOK, WHIST_RARE_LOOK))


cdef inline Set worth_a_look(Set moves, const float* odds, Rng* rng) noexcept nogil:
    cdef Set looked = 0
    cdef int move
    while moves:
        move = pop_lowest(&moves)
        if random_fraction(rng) < chance_of_a_look(odds[move]):
            looked |= bit(move)
    return looked


cdef inline void teach(
    const Round* shown, Set moves, const float* odds, const float* results, PolicyLessons* lessons
) noexcept nogil:
    cdef Slots slots
    cdef Features features
    cdef int16_t traits[MOVE_TRAITS]
    cdef float allowances[MOVES]
    cdef float weight
    cdef int move
    for move in range(MOVES):
        allowances[move] = 0
    if needs_allowance(&shown.game):
        allow_for_scoring(&shown.game, moves, allowances)
    whist_features(&shown.game, &shown.seen, &slots, &features)
    add_example(&lessons.inputs, &features)
    while moves:
        move = pop_lowest(&moves)
        whist_traits(&shown.game, &shown.seen, &slots, move, traits)
        weight = (odds[move] + WHIST_LEAST_WEIGHT) / chance_of_a_look(odds[move])
        add_move(lessons, traits, results[move] - allowances[move], weight)


cdef inline void try_moves(
    const Seating* table, const Round* round, Set moves, int chosen, Line* known, float* results
) noexcept nogil:
    """`known` is a line from here, or from nowhere if it starts with NO_LINE. It is kept so."""
    cdef int seat = round.game.to_move
    cdef Round after
    cdef Line line
    cdef int move = known.moves[round.turn]
    if has(moves, move):
        results[move] = result_of(known, seat)
        moves ^= bit(move)
    while moves:
        move = pop_lowest(&moves)
        after = round[0]
        take_turn(&after, move)
        play_out(table, after, &line)
        results[move] = result_of(&line, seat)
        if move == chosen:
            known[0] = line
            known.moves[round.turn] = move


cdef inline void play_lesson(
    const Seating* table, const Layers* no_judge, Rng* rng, PolicyLessons* lessons, ValueLessons* _
) noexcept nogil:
    """Play one round, adding examples while there is room."""
    cdef Round round = deal_round(<const WhistRules*>table.rules, table.size, rng)
    cdef Round shown
    cdef Set turned_up = round.game.shown
    cdef const Player* player
    cdef float odds[MOVES]
    cdef float results[MOVES]
    cdef Line known
    cdef Set moves
    cdef int move
    known.moves[0] = NO_LINE
    while round.game.tricks_left > 1 or round.game.bids_left:
        player = table.players[round.game.to_move]
        moves = find_odds(player, &round, player.temperature, odds)
        if is_single(moves) or random_fraction(rng) < WHIST_SLIP:
            move = random_member(rng, moves)
        else:
            move = move_by_odds(moves, odds, rng)

        if player.learns and whist_sight(&round.game) == OPEN and not is_single(moves):
            moves = worth_a_look(moves, odds, rng)
            if is_full(&lessons.inputs):
                return
            if not is_single(moves):
                try_moves(table, &round, moves, move, &known, results)
                shown = round
                if whist_hides_bids(&round.game):
                    shown.game = as_secret_bidder_sees(&round.game)
                if random_fraction(rng) < SNAPSHOT_SHARE:
                    forget_old_tricks(&shown, turned_up)
                teach(&shown, moves, odds, results, lessons)
        if known.moves[round.turn] != move:
            known.moves[round.turn + 1] = NO_LINE
        take_turn(&round, move)


cdef inline float play_trial(const Seating* table, Rng rng) noexcept nogil:
    """The first seat's margin, in stakes."""
    cdef Line line
    play_out(table, deal_round(<const WhistRules*>table.rules, table.size, &rng), &line)
    return result_of(&line, 0)


cdef inline dict shapes_of(const WhistRules* rules):
    """Found by describing any position."""
    cdef Rng rng = 0
    cdef Round round = deal_round(rules, 1, &rng)
    cdef Slots slots
    cdef Features features
    whist_features(&round.game, &round.seen, &slots, &features)
    return {"policy": (features.size, WHIST_ROWS)}
