# Self-play for Whist. At each choice, every move worth a look is played out on the true deal with
# the same luck. Their differences teach far more than the result of the one move that was made.

from libc.stdint cimport int16_t

from cardbots.ext.base.bits cimport Set, bit, has, is_single, lowest, pop_lowest
from cardbots.ext.base.chance cimport (
    Rng,
    random_bit,
    random_fraction,
    random_member,
    random_subset,
    random_word,
)
from cardbots.ext.nn.network cimport MOVE_TRAITS, Features, Layers
from cardbots.ext.search.contract cimport MOVES, Knowledge
from cardbots.ext.search.lessons cimport PolicyLessons, ValueLessons, add_example, add_move, is_full
from cardbots.ext.search.odds cimport move_by_odds, softmax
from cardbots.ext.search.tuning cimport SNAPSHOT_SHARE
from cardbots.ext.whist.features cimport (
    WHIST_ROWS,
    Slots,
    whist_features,
    whist_policy,
    whist_traits,
)
from cardbots.ext.whist.rules cimport (
    WHIST_SEATS,
    WHIST_SUITS,
    Whist,
    WhistRules,
    whist_legal,
    whist_play,
    whist_stake,
    whist_start,
    whist_suit,
    whist_suit_of,
    whist_turns_up_a_card,
)
from cardbots.ext.whist.style cimport GameSettings
from cardbots.ext.whist.tuning cimport (
    WHIST_LEAST_WEIGHT,
    WHIST_RARE_LOOK,
    WHIST_SLIP,
    WHIST_SURE_LOOK,
)
from cardbots.ext.whist.utility cimport whist_margin


cdef inline void deal_round(
    Whist* game, const WhistRules* rules, int size, Rng* rng
) noexcept nogil:
    cdef Set hands[WHIST_SEATS]
    cdef Set deck = rules.pack
    cdef int seat, suit
    for seat in range(rules.players):
        hands[seat] = random_subset(rng, deck, size)
        deck ^= hands[seat]
    cdef Set turned_up = random_bit(rng, deck) if whist_turns_up_a_card(rules, size) else 0
    cdef Set trumps = whist_suit_of(lowest(turned_up)) if turned_up else 0
    if rules.trump_order and not has(rules.no_trump_sizes, size):
        suit = random_member(rng, rules.trump_order)
        trumps = whist_suit(suit) if suit < WHIST_SUITS else 0
    whist_start(game, rules, size, 0, trumps, turned_up)
    for seat in range(rules.players):
        game.hands[seat] = hands[seat]


cdef inline float play_out(
    const Layers* net, float temperature, Whist game, int move, Rng rng
) noexcept nogil:
    cdef int seat = game.to_move
    cdef float odds[MOVES]
    cdef Set moves
    whist_play(&game, move)
    while game.tricks_left:
        moves = whist_legal(&game)
        if is_single(moves):
            whist_play(&game, lowest(moves))
        else:
            whist_policy(net, &game, moves, odds)
            softmax(moves, odds, temperature, odds)
            whist_play(&game, move_by_odds(moves, odds, &rng))
    return whist_margin(&game, seat) / whist_stake(&game)


cdef inline void forget_old_tricks(Whist* game, Set turned_up) noexcept nogil:
    cdef int seat
    game.shown = turned_up | game.trick
    for seat in range(game.rules.players):
        game.lacks[seat] = 0


cdef inline dict shapes_of(const WhistRules* rules):
    """Found by describing any position."""
    cdef Rng rng = 0
    cdef Whist game
    cdef Slots slots
    cdef Features features
    deal_round(&game, rules, 1, &rng)
    whist_features(&game, &slots, &features)
    return {"policy": (features.size, WHIST_ROWS)}


cdef inline void play_lesson(
    const Knowledge* knowledge,
    const GameSettings* unused_style,
    const WhistRules* rules,
    int size,
    Rng* rng,
    PolicyLessons* lessons,
    ValueLessons* no_lessons,
) noexcept nogil:
    """Play one round of `size` cards each, adding examples while there is room."""
    cdef const Layers* net = knowledge.policy
    cdef float temperature = knowledge.temperature
    cdef Whist game, shown
    cdef Slots slots
    cdef Features features
    cdef int16_t traits[MOVE_TRAITS]
    cdef float odds[MOVES]
    cdef float look, result
    cdef Set moves, rest, looked
    cdef Rng luck
    cdef int move
    deal_round(&game, rules, size, rng)
    cdef Set turned_up = game.shown
    while game.tricks_left and not is_full(&lessons.inputs):
        moves = whist_legal(&game)
        if is_single(moves):
            whist_play(&game, lowest(moves))
            continue
        whist_policy(net, &game, moves, odds)
        softmax(moves, odds, temperature, odds)

        looked, rest = 0, moves
        while rest:
            move = pop_lowest(&rest)
            if random_fraction(rng) < max(odds[move] / WHIST_SURE_LOOK, WHIST_RARE_LOOK):
                looked |= bit(move)
        if not is_single(looked):
            shown = game
            if random_fraction(rng) < SNAPSHOT_SHARE:
                forget_old_tricks(&shown, turned_up)
            whist_features(&shown, &slots, &features)
            add_example(&lessons.inputs, &features)
            luck = random_word(rng)
            while looked:
                move = pop_lowest(&looked)
                look = min(<float>1, max(odds[move] / WHIST_SURE_LOOK, WHIST_RARE_LOOK))
                result = play_out(net, temperature / 2, game, move, luck)
                whist_traits(&shown, &slots, move, traits)
                add_move(lessons, traits, result, (odds[move] + WHIST_LEAST_WEIGHT) / look)

        if random_fraction(rng) < WHIST_SLIP:
            whist_play(&game, random_member(rng, moves))
        else:
            whist_play(&game, move_by_odds(moves, odds, rng))
