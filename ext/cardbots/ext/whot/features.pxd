# What both Whot networks see. Seats count from the mover. A change needs a new WEIGHTS_VERSION.

from cardbots.ext.base.bits cimport Set, below, count, has, highest, or_else, pop_lowest
from cardbots.ext.nn.network cimport (
    Features,
    clamp,
    close_group,
    flag,
    mark,
    mark_if,
    one_of,
    one_of_if,
)
from cardbots.ext.whot.aims cimport PACES, Aims
from cardbots.ext.whot.options cimport (
    CANCEL,
    COUNT,
    NO_DEFENCE,
    PASS_ON,
    PLAY_ANY,
    TURN_AGAIN,
    TURN_ENDS,
    WhotCards,
    WhotRules,
)
from cardbots.ext.whot.pack cimport FIRST_WHOT, WHOT_SUITS, WHOT_SUIT_OF, WHOT_WITH_SUIT, whot_wilds
from cardbots.ext.whot.public cimport NO_HINT, Public
from cardbots.ext.whot.rules cimport (
    CALL,
    DRAW,
    NO_CARD,
    WHOT_SEATS,
    Whot,
    whot_doubles,
    whot_matching,
    whot_plays_freely,
)

cdef enum:
    SIZES = 14
    HINTS = NO_HINT + 2
    LEFTOVERS = 6


cdef inline int seat_before(const Whot* game, int seat) noexcept nogil:
    return highest(or_else(game.seats & below(seat), game.seats))


cdef inline int known_as(const WhotRules* rules, int move) noexcept nogil:
    return rules.cards.known_as[move] if move < FIRST_WHOT else move


cdef inline void describe_hand(const Whot* game, Set hand, Features* features) noexcept nogil:
    cdef Set suited = hand & ~whot_wilds()
    cdef Set cards = suited
    cdef int whots = clamp(count(hand ^ suited), 4)
    cdef int suits = 0
    cdef int card, suit, held
    while cards:
        card = pop_lowest(&cards)
        mark(features, 2 * game.rules.cards.known_as[card] + has(game.rules.cards.actions, card))
    close_group(features, 2 * FIRST_WHOT)
    for suit in range(WHOT_SUITS):
        held = count(hand & WHOT_WITH_SUIT[suit])
        suits += held != 0
        one_of_if(features, held != 0, clamp(held - 1, 4) + 4 * (suit == game.suit), 8)
    one_of(features, whots * SIZES + clamp(count(suited), SIZES), 4 * SIZES)
    one_of(features, suits * 4 + clamp(count(suited & game.playable), 4), 6 * 4)
    one_of_if(features, game.rules.cards.actions != 0, count(suited & ~game.rules.cards.actions), 8)


cdef inline void describe_table(
    const Whot* game, const Aims* aims, Features* features
) noexcept nogil:
    cdef const WhotRules* rules = game.rules
    cdef bint is_open = game.top == NO_CARD or whot_plays_freely(game)
    cdef int players = count(game.seats)
    # A Whot that asks for ANY_SUIT comes to DRAW, as any other open play does.
    cdef int last_move = game.top if game.top < FIRST_WHOT else CALL + game.suit
    one_of(features, DRAW if is_open else known_as(rules, last_move), DRAW + 1)
    one_of_if(features, game.debt != 0, game.debt - 2, 8)
    one_of(features, (players - 2) * 2 + (rules.cards.actions != 0), 2 * (WHOT_SEATS - 1))
    one_of(features, aims.pace * 2 + aims.for_points, PACES * 2)
    flag(features, rules.pick_two_defence == NO_DEFENCE)
    flag(features, rules.pick_two_defence == CANCEL)
    flag(features, rules.whot_blocks_pick)
    flag(features, rules.play_again == PLAY_ANY)
    flag(features, not rules.finish_on_action)
    flag(features, not rules.voluntary_draw)
    flag(features, rules.cards.skip_two != 0)


cdef inline int hint_of(const Public* seen, int seat, int suit) noexcept nogil:
    """From 0, when the seat has just drawn on this suit, up to its having called it."""
    return NO_HINT + 1 if seen.called[seat] == suit else seen.since_pass[seat][suit]


cdef inline Set turn_keepers(const Whot* game) noexcept nogil:
    """The cards after which their player is likely to move again at once."""
    cdef const WhotCards* cards = &game.rules.cards
    return cards.actions if count(game.seats) == 2 else cards.go_again


cdef inline int left_after_run(const Whot* game, Set hand, Set playable) noexcept nogil:
    """The fewest cards that one go might leave. It takes no account of their order."""
    cdef Set keepers = hand & turn_keepers(game)
    cdef Set rest = hand ^ keepers
    cdef Set fresh = keepers & playable
    cdef int card
    while fresh:
        keepers ^= fresh
        while fresh:
            card = pop_lowest(&fresh)
            playable |= whot_matching(card, WHOT_SUIT_OF[card])
            if game.rules.play_again == PLAY_ANY and has(game.rules.cards.go_again, card):
                playable = hand
        fresh = keepers & playable
    return count(keepers | rest) - ((rest & playable) != 0)


cdef inline int most_doubles(const WhotRules* rules, Set hand) noexcept nogil:
    """The cards of this hand that could follow another of it within a turn."""
    cdef int doubles = 0
    cdef Set alike
    hand &= rules.cards.doubles
    while hand:
        alike = hand & whot_doubles(rules, highest(hand))
        doubles += count(alike) - 1
        hand ^= alike
    return doubles


cdef inline void describe_go(const Whot* game, Features* features) noexcept nogil:
    """How far the mover might get before anyone else plays."""
    cdef Set hand = game.hands[game.to_move]
    cdef int left = left_after_run(game, hand, game.playable)
    cdef int shed = clamp(count(hand) - left, 4)
    one_of(features, clamp(left, LEFTOVERS) * 4 + shed, LEFTOVERS * 4)
    one_of_if(features, game.rules.double_decking, most_doubles(game.rules, hand), 6)
    one_of_if(features, game.follow_ups != 0, count(game.run), 4)
    one_of_if(features, game.debt != 0, count(hand & game.playable), 4)
    flag(features, game.debt == 1)


cdef inline void describe_rarer_rules(const WhotRules* rules, Features* features) noexcept nogil:
    cdef const WhotCards* cards = &rules.cards
    cdef int markets = rules.general_market_defence
    flag(features, rules.pick_two_defence == PASS_ON)
    one_of_if(
        features, rules.pick_three_defence != rules.pick_two_defence, rules.pick_three_defence, 4
    )
    flag(features, rules.mixed_defence)
    flag(features, cards.general_market != 0 and rules.general_market_turn != TURN_AGAIN)
    one_of_if(features, cards.pick_one != 0, markets, 4)
    one_of_if(features, rules.after_draw != TURN_ENDS, rules.after_draw - 1, 2)
    one_of_if(features, rules.empty_market >= COUNT, rules.empty_market - COUNT, 3)
    if cards.actions:
        mark_if(features, not cards.hold_on, 0)
        mark_if(features, not cards.pick_two, 1)
        mark_if(features, not cards.pick_three, 2)
        mark_if(features, not cards.skip_one, 3)
        mark_if(features, not cards.general_market, 4)
    close_group(features, 5)
