# The rules of one deal of Whot.
#
# A move is a suited card, CALL + suit for a Whot with that call, DRAW, LAST_WHOT for a Whot that
# empties the hand and so calls nothing, or PASS to end a turn that could go on.
#
# One struct serves as a whole deal and as a seat's view of it: a view leaves the other hands empty
# and keeps every unseen card in `market`.

from libc.stdint cimport uint8_t
from libc.string cimport memmove, memset

from cardbots.ext.base.bits cimport (
    Set,
    below,
    bit,
    count,
    has,
    is_single,
    lowest,
    or_else,
    pop_lowest,
)
from cardbots.ext.base.chance cimport Rng, random_bit, random_member
from cardbots.ext.whot.options cimport (
    BY_NUMBER,
    BY_SUIT,
    CANCEL,
    COUNT,
    FEWEST_CARDS,
    LEAD,
    MAY_PLAY,
    PASS_ON,
    PLAY_ANY,
    PLAY_ON,
    RESHUFFLE,
    TURN_AGAIN,
    TURN_ENDS,
    TURN_UP_ANY,
    WhotCards,
    WhotRules,
)
from cardbots.ext.whot.pack cimport (
    ANY_SUIT,
    FIRST_WHOT,
    WHOT_NUMBER_OF,
    WHOT_SUIT_OF,
    WHOT_WITH_NUMBER,
    WHOT_WITH_SUIT,
    whot_wilds,
)

cdef extern from "base/platform.h":
    ctypedef void inlined_void "CB_INLINED_VOID"  # The return type of what must be inlined.

cdef enum:
    WHOT_SEATS = 8
    CALL = 49
    DRAW = 54
    LAST_WHOT = 55
    PASS = 56
    NO_CARD = -1

cdef enum Ending:
    PLAYING, WENT_OUT, MARKET_EMPTY, TURN_LIMIT


cdef struct Whot:
    const WhotRules* rules
    Set hands[WHOT_SEATS]
    Set market
    Set pile  # Under the top card.
    Set playable  # Every card that may go on the pile now.
    Set follow_ups  # The cards with which a turn may go on. Empty as a turn begins.
    Set run  # While a turn may go on: its latest cards of one number, which are to take effect.
    Set seats  # Those still in the match.
    Set passed  # The seats that have passed since the last card, on a market that stays empty.
    # Draws follow `stack` in a real game. In a search it is NULL and `luck` picks each card as it
    # is drawn, which spares shuffling a market that is mostly never reached.
    uint8_t* stack
    Rng luck
    int top  # NO_CARD before the opening lead.
    int suit  # To be followed: the top card's, the call, or ANY_SUIT.
    int debt
    int sender  # While a general market's debt goes round: the seat that it ends at.
    bint going_again  # The mover's own 1 or 14 gave it this turn.
    int to_move
    int turn  # Decisions made so far.
    int reshuffles
    int ending


cdef inline int whot_seat_after(const Whot* game, int seat) noexcept nogil:
    return lowest(or_else(game.seats & ~below(seat + 1), game.seats))


cdef inline bint whot_is_card(int move) noexcept nogil:
    return move < DRAW or move == LAST_WHOT


cdef inline int whot_seat_after_run(const Whot* game, int seat, Set run) noexcept nogil:
    """Who moves once `seat` has played these cards. Skips stop short of passing over that seat."""
    cdef const WhotCards* cards = &game.rules.cards
    if run & cards.go_again:
        return seat
    cdef int follower = whot_seat_after(game, seat)
    cdef int skips = count(run & cards.skip_one) + 2 * count(run & cards.skip_two)
    while skips and follower != seat:
        follower = whot_seat_after(game, follower)
        skips -= 1
    return follower


cdef inline bint whot_plays_freely(const Whot* game) noexcept nogil:
    return game.rules.play_again == PLAY_ANY and game.going_again


cdef inline Set whot_doubles(const WhotRules* rules, int card) noexcept nogil:
    """The cards that may follow this one within a turn."""
    if not has(rules.cards.doubles, card):
        return 0
    return (
        WHOT_WITH_NUMBER[WHOT_NUMBER_OF[card]] * (rules.double_decking_by != BY_SUIT)
        | WHOT_WITH_SUIT[WHOT_SUIT_OF[card]] * (rules.double_decking_by != BY_NUMBER)
    )


cdef inline bint whot_covers(int card, int top) noexcept nogil:
    """Within a turn, a card of another number takes away the effect of those before it."""
    return WHOT_NUMBER_OF[card] != WHOT_NUMBER_OF[top]


cdef inline int whot_pick(const WhotRules* rules, int move) noexcept nogil:
    return rules.cards.picks[min(move, FIRST_WHOT)]


cdef inline int whot_debt_after(const WhotRules* rules, int debt, int top, int card) noexcept nogil:
    """Once `card` begins a turn, on `top` and its `debt`."""
    cdef int pick = whot_pick(rules, card)
    if not debt or not pick:
        return pick
    cdef int defence = rules.cards.defences[top]
    return 0 if defence == CANCEL else debt + pick * (defence != PASS_ON)


cdef inline Set whot_matching(int top, int suit) noexcept nogil:
    if top >= FIRST_WHOT:
        return WHOT_WITH_SUIT[suit] | whot_wilds()
    return WHOT_WITH_SUIT[suit] | WHOT_WITH_NUMBER[WHOT_NUMBER_OF[top]] | whot_wilds()


cdef inline inlined_void begin_turn(Whot* game) noexcept nogil:
    if game.top == NO_CARD or whot_plays_freely(game):
        game.playable = game.rules.cards.pack
    elif game.debt:
        game.playable = game.rules.cards.answers[game.top]
    else:
        game.playable = whot_matching(game.top, game.suit)


cdef inline void whot_find_playable(Whot* game) noexcept nogil:
    if game.follow_ups:
        game.playable = game.follow_ups
    else:
        begin_turn(game)


cdef inline void whot_start(
    Whot* game, const WhotRules* rules, Set seats, int opener
) noexcept nogil:
    """Every card starts in the market."""
    memset(game, 0, sizeof(Whot))
    game.rules = rules
    game.market = game.playable = rules.cards.pack
    game.seats = seats
    game.top = NO_CARD
    game.to_move = opener


cdef inline void whot_set_top(Whot* game, int card, int call) noexcept nogil:
    game.top = card
    game.suit = call if card >= FIRST_WHOT else WHOT_SUIT_OF[card]


cdef inline Set whot_starters(const WhotRules* rules) noexcept nogil:
    """The cards that may be turned up to start the pile."""
    if rules.opening == TURN_UP_ANY:
        return rules.cards.pack
    return rules.cards.pack & ~whot_wilds() & ~rules.cards.actions


cdef inline Set whot_card_moves(Set hand, Set playable) noexcept nogil:
    cdef Set fitting = hand & playable
    cdef Set wild_moves = bit(LAST_WHOT) if is_single(hand) else whot_wilds()
    return (fitting & ~whot_wilds()) | (wild_moves & -<Set>((fitting & whot_wilds()) != 0))


cdef inline Set whot_drawable(const Whot* game) noexcept nogil:
    return game.market | game.pile if game.rules.empty_market == RESHUFFLE else game.market


cdef inline Set whot_legal(const Whot* game) noexcept nogil:
    cdef Set moves = whot_card_moves(game.hands[game.to_move], game.playable)
    if game.follow_ups:
        return moves | bit(PASS)
    cdef bint may_choose_to_draw = (
        game.top != NO_CARD
        and (game.rules.voluntary_draw or game.debt != 0)
        and whot_drawable(game) != 0
    )
    return moves | bit(DRAW) if may_choose_to_draw or not moves else moves


cdef inline int whot_card_of(Set hand, int move) noexcept nogil:
    return move if move < FIRST_WHOT else lowest(hand & whot_wilds())


cdef inline void whot_take_card(Whot* game, int seat) noexcept nogil:
    cdef Set card
    if game.stack:
        card = bit(game.stack[0])
        game.stack += 1
    else:
        card = random_bit(&game.luck, game.market)
    game.market ^= card
    game.hands[seat] |= card


cdef inline bint whot_leaves_a_market(const WhotRules* rules, int players) noexcept nogil:
    return players * rules.hand_size + (rules.opening != LEAD) < count(rules.cards.pack)


cdef inline bint whot_deal(Whot* game) noexcept nogil:
    """Deal a started game. False means that no card can be turned up, so it must start again."""
    cdef Set seats = game.seats
    cdef int passed_over = 0
    cdef int seat, top, _
    while seats:
        seat = pop_lowest(&seats)
        for _ in range(game.rules.hand_size):
            whot_take_card(game, seat)
    if game.rules.opening == LEAD:
        return True
    cdef Set starters = game.market & whot_starters(game.rules)
    if not starters:
        return False
    if game.stack:
        while not has(starters, game.stack[passed_over]):
            passed_over += 1
        top = game.stack[passed_over]
        memmove(game.stack + 1, game.stack, passed_over)
        game.stack += 1
    else:
        top = random_member(&game.luck, starters)
    game.market ^= bit(top)
    whot_set_top(game, top, ANY_SUIT)
    whot_find_playable(game)
    return True


cdef inline void whot_draw(Whot* game, int seat, int cards) noexcept nogil:
    cdef int empty_market = game.rules.empty_market
    while cards and game.ending == PLAYING:
        if not game.market:
            if not whot_drawable(game):
                return
            game.market = game.pile
            game.pile = 0
            game.reshuffles += 1
        whot_take_card(game, seat)
        cards -= 1
        if not game.market and (empty_market == COUNT or empty_market == FEWEST_CARDS):
            game.ending = MARKET_EMPTY


cdef inline void whot_pass_market_on(Whot* game) noexcept nogil:
    """A general market's debt falls on each seat in turn, until it has gone round."""
    if game.to_move == game.sender:
        game.debt = 0
        game.going_again = game.rules.general_market_turn == TURN_AGAIN
        if not game.going_again:
            game.to_move = whot_seat_after(game, game.sender)


cdef inline void whot_draw_to_play(Whot* game, int seat) noexcept nogil:
    """An ordinary draw, where the card drawn may be played."""
    cdef Set held
    whot_find_playable(game)
    while not game.ending and whot_drawable(game):
        held = game.hands[seat]
        whot_draw(game, seat, 1)
        game.follow_ups = (game.hands[seat] ^ held) & game.playable
        if game.follow_ups:
            game.to_move = seat
        if game.follow_ups or game.rules.after_draw == MAY_PLAY:
            return


cdef inline inlined_void whot_play_draw(Whot* game, int seat, bint is_simple) noexcept nogil:
    cdef const WhotRules* rules = game.rules
    if not is_simple and rules.empty_market == PLAY_ON and not game.market:
        game.passed |= bit(seat)
        if game.passed == game.seats:
            game.ending = MARKET_EMPTY
    if not is_simple and rules.after_draw != TURN_ENDS and not game.debt:
        whot_draw_to_play(game, seat)
        return
    whot_draw(game, seat, max(game.debt, 1))
    if not is_simple and game.debt and has(rules.cards.pick_one, game.top):
        whot_pass_market_on(game)
    else:
        game.debt = 0


cdef inline void whot_take_action(Whot* game, int seat, Set run) noexcept nogil:
    """End a turn that played these cards. Any debt that they make is counted already."""
    cdef const WhotCards* cards = &game.rules.cards
    cdef int other = whot_seat_after(game, seat)
    # A player who may not finish draws first, so that a card is sure to be left for them.
    if not game.hands[seat]:
        whot_draw(game, seat, 1)
    if run & cards.general_market & ~cards.pick_one:
        while other != seat:
            whot_draw(game, other, count(run))
            other = whot_seat_after(game, other)
    game.sender = seat
    game.to_move = whot_seat_after_run(game, seat, run)
    game.going_again = (run & cards.go_again) != 0


cdef inline inlined_void whot_play_card(
    Whot* game, int seat, int move, Set run, bint is_simple
) noexcept nogil:
    """`run` is what this turn has played so far."""
    cdef const WhotRules* rules = game.rules
    cdef int card = whot_card_of(game.hands[seat], move)
    cdef bint is_action = has(rules.cards.actions, card)
    if run and whot_covers(card, game.top):
        run = game.debt = 0
    if not is_action:
        game.debt = 0
    elif run:
        game.debt += whot_pick(rules, card)
    else:
        game.debt = whot_debt_after(rules, game.debt, game.top, card)
    game.hands[seat] ^= bit(card)
    if game.top != NO_CARD:
        game.pile |= bit(game.top)
    whot_set_top(game, card, 0 if move == LAST_WHOT else move - CALL)
    if not is_simple:
        game.passed = 0

    if not game.hands[seat] and (
        rules.finish_on_action or not is_action or not whot_drawable(game)
    ):
        game.ending = WENT_OUT
    elif not is_simple and game.hands[seat] & whot_doubles(rules, card):
        game.run = run | bit(card)
        game.follow_ups = whot_doubles(rules, card)
        game.to_move = seat
    elif is_action:
        whot_take_action(game, seat, run | bit(card))


cdef inline bint whot_is_simple(const WhotRules* rules) noexcept nogil:
    """Each turn is one move, a debt is paid once, and no deal ends in passes."""
    cdef bint turns_go_on = rules.double_decking or rules.after_draw != TURN_ENDS
    return not (turns_go_on or rules.cards.pick_one or rules.empty_market == PLAY_ON)


cdef inline void whot_play(Whot* game, int move) noexcept nogil:
    """For a lenient caller, this also makes sense of any draw or pass, and any card in the hand."""
    whot_play_as(game, move, False)


cdef inline inlined_void whot_play_as(Whot* game, int move, bint is_simple) noexcept nogil:
    """Given a constant `is_simple`, the compiler makes a copy without the rarer rules."""
    cdef int seat = game.to_move
    cdef Set run = 0 if is_simple else game.run
    game.turn += 1
    game.going_again = False
    game.to_move = whot_seat_after(game, seat)
    if not is_simple:
        game.run = game.follow_ups = 0

    if move == DRAW:
        whot_play_draw(game, seat, is_simple)
    elif is_simple or move != PASS:
        whot_play_card(game, seat, move, run, is_simple)
    elif run:
        whot_take_action(game, seat, run)

    if is_simple:
        begin_turn(game)
    else:
        whot_find_playable(game)
    if game.turn >= game.rules.max_turns and game.ending == PLAYING:
        game.ending = TURN_LIMIT
