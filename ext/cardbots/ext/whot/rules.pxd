# The rules of one deal of Whot.
#
# Cards are numbered as in pack.h. A move is a suited card, CALL + suit for a Whot with that
# call, DRAW, or LAST_WHOT for a Whot that empties the hand and so calls nothing.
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

cdef extern from "whot/pack.h" nogil:
    const uint8_t WHOT_SUIT_OF[54]
    const uint8_t WHOT_NUMBER_OF[54]
    const Set WHOT_WITH_SUIT[5]
    const Set WHOT_WITH_NUMBER[15]

cdef enum:
    WHOT_SEATS = 8
    WHOT_SUITS = 5
    WHOT_CARDS = 54
    STAR = 4
    FIRST_WHOT = 49
    CALL = 49
    DRAW = 54
    LAST_WHOT = 55
    NO_CARD = -1

cdef enum Ending:
    PLAYING, WENT_OUT, MARKET_EMPTY, TURN_LIMIT

# Each in the order of an option's choices.
cdef enum Opening:
    LEAD, TURN_UP

cdef enum Match:
    SINGLE, ELIMINATION, KNOCKOUT

cdef enum Defence:
    STACK, NO_DEFENCE, CANCEL

cdef enum PlayAgain:
    PLAY_MATCHING, PLAY_ANY

cdef enum EmptyMarket:
    RESHUFFLE, COUNT


cdef struct WhotCards:
    Set pack
    # The cards with each effect: empty where it is switched off.
    Set hold_on
    Set pick_two
    Set pick_three
    Set skip_one
    Set skip_two
    Set general_market
    Set actions  # All of the above.


cdef struct WhotRules:
    WhotCards cards  # Derived. The other fields are filled by name from the options.
    int whots
    int hand_size
    int opening
    int match
    int match_limit
    bint hold_on
    bint pick_two
    bint pick_three
    int defence
    bint whot_blocks_pick
    bint suspension
    bint star_eight_skips_two
    bint general_market
    int play_again
    bint finish_on_action
    int empty_market
    bint voluntary_draw
    int max_turns


cdef struct Whot:
    const WhotRules* rules
    Set hands[WHOT_SEATS]
    Set market
    Set pile  # Under the top card.
    Set playable  # Every card that may go on the pile now.
    Set seats  # Those still in the match.
    # Draws follow `stack` in a real game. In a search it is NULL and `luck` picks each card as it
    # is drawn, which spares shuffling a market that is mostly never reached.
    uint8_t* stack
    Rng luck
    int top  # NO_CARD before the opening lead.
    int suit  # To be followed: the top card's, or the call.
    int debt
    bint free_play  # The mover goes again, with any card.
    int to_move
    int turn  # Decisions made so far.
    int reshuffles
    int ending


cdef inline Set whot_wilds() noexcept nogil:
    return below(WHOT_SUITS) << FIRST_WHOT


cdef inline void whot_mark_cards(WhotRules* rules) noexcept nogil:
    cdef WhotCards* cards = &rules.cards
    cdef Set eights = rules.suspension * WHOT_WITH_NUMBER[8]
    cards.pack = below(FIRST_WHOT + rules.whots)
    cards.hold_on = rules.hold_on * WHOT_WITH_NUMBER[1]
    cards.pick_two = rules.pick_two * WHOT_WITH_NUMBER[2]
    cards.pick_three = rules.pick_three * WHOT_WITH_NUMBER[5]
    cards.skip_two = rules.star_eight_skips_two * (eights & WHOT_WITH_SUIT[STAR])
    cards.skip_one = eights ^ cards.skip_two
    cards.general_market = rules.general_market * WHOT_WITH_NUMBER[14]
    cards.actions = (
        cards.hold_on | cards.pick_two | cards.pick_three | eights | cards.general_market
    )


cdef inline int whot_card_points(int card) noexcept nogil:
    return WHOT_NUMBER_OF[card] * (2 if WHOT_SUIT_OF[card] == STAR else 1)


cdef inline int whot_points(Set cards) noexcept nogil:
    cdef int points = 0
    while cards:
        points += whot_card_points(pop_lowest(&cards))
    return points


cdef inline int whot_seat_after(const Whot* game, int seat) noexcept nogil:
    return lowest(or_else(game.seats & ~below(seat + 1), game.seats))


cdef inline bint whot_plays_again(const WhotRules* rules, int card) noexcept nogil:
    return has(rules.cards.hold_on | rules.cards.general_market, card)


cdef inline int whot_seat_after_card(const Whot* game, int seat, int card) noexcept nogil:
    cdef const WhotRules* rules = game.rules
    if whot_plays_again(rules, card):
        return seat
    cdef int follower = whot_seat_after(game, seat)
    if has(rules.cards.skip_one | rules.cards.skip_two, card):
        follower = whot_seat_after(game, follower)
        if has(rules.cards.skip_two, card) and follower != seat:
            follower = whot_seat_after(game, follower)
    return follower


cdef inline bint whot_frees_next_play(const WhotRules* rules, int card) noexcept nogil:
    return rules.play_again == PLAY_ANY and whot_plays_again(rules, card)


cdef inline int whot_debt_after(const WhotRules* rules, int debt, int card) noexcept nogil:
    cdef bint is_pick = has(rules.cards.pick_two | rules.cards.pick_three, card)
    if not is_pick or (debt and rules.defence == CANCEL):
        return 0
    return debt + (2 if has(rules.cards.pick_two, card) else 3)


cdef inline Set whot_matching(int top, int suit) noexcept nogil:
    if top >= FIRST_WHOT:
        return WHOT_WITH_SUIT[suit] | whot_wilds()
    return WHOT_WITH_SUIT[suit] | WHOT_WITH_NUMBER[WHOT_NUMBER_OF[top]] | whot_wilds()


cdef inline void whot_find_playable(Whot* game) noexcept nogil:
    if game.top == NO_CARD or game.free_play:
        game.playable = game.rules.cards.pack
    elif game.debt:
        game.playable = whot_wilds() if game.rules.whot_blocks_pick else 0
        if game.rules.defence != NO_DEFENCE:
            game.playable |= WHOT_WITH_NUMBER[WHOT_NUMBER_OF[game.top]]
    else:
        game.playable = whot_matching(game.top, game.suit)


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
    return rules.cards.pack & ~whot_wilds() & ~rules.cards.actions


cdef inline Set whot_card_moves(Set hand, Set playable) noexcept nogil:
    cdef Set fitting = hand & playable
    cdef Set wild_moves = bit(LAST_WHOT) if is_single(hand) else whot_wilds()
    return (fitting & ~whot_wilds()) | (wild_moves & -<Set>((fitting & whot_wilds()) != 0))


cdef inline Set whot_legal(const Whot* game) noexcept nogil:
    cdef Set moves = whot_card_moves(game.hands[game.to_move], game.playable)
    cdef bint may_choose_to_draw = (
        game.top != NO_CARD
        and (game.rules.voluntary_draw or game.debt != 0)
        and (game.market | game.pile) != 0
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
    return players * rules.hand_size + (rules.opening == TURN_UP) < count(rules.cards.pack)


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
    whot_set_top(game, top, 0)
    whot_find_playable(game)
    return True


cdef inline void whot_draw(Whot* game, int seat, int cards) noexcept nogil:
    while cards and game.ending == PLAYING:
        if not game.market:
            if not game.pile:
                return
            game.market = game.pile
            game.pile = 0
            game.reshuffles += 1
        whot_take_card(game, seat)
        cards -= 1
        if not game.market and game.rules.empty_market != RESHUFFLE:
            game.ending = MARKET_EMPTY


cdef inline void whot_take_action(Whot* game, int seat, int card) noexcept nogil:
    cdef int other = whot_seat_after(game, seat)
    # A player who may not finish draws first, so that a card is sure to be left for them.
    if not game.hands[seat]:
        whot_draw(game, seat, 1)
    if has(game.rules.cards.general_market, card):
        while other != seat:
            whot_draw(game, other, 1)
            other = whot_seat_after(game, other)
    game.to_move = whot_seat_after_card(game, seat, card)
    game.free_play = whot_frees_next_play(game.rules, card)


cdef inline void whot_play(Whot* game, int move) noexcept nogil:
    cdef int seat = game.to_move
    cdef int card
    cdef bint is_action
    game.turn += 1
    game.free_play = False
    game.to_move = whot_seat_after(game, seat)

    if move == DRAW:
        whot_draw(game, seat, max(game.debt, 1))
        game.debt = 0
    else:
        card = whot_card_of(game.hands[seat], move)
        game.hands[seat] ^= bit(card)
        if game.top != NO_CARD:
            game.pile |= bit(game.top)
        whot_set_top(game, card, 0 if move == LAST_WHOT else move - CALL)
        game.debt = whot_debt_after(game.rules, game.debt, card)
        is_action = has(game.rules.cards.actions, card)
        if not game.hands[seat] and (game.rules.finish_on_action or not is_action):
            game.ending = WENT_OUT
        elif is_action:
            whot_take_action(game, seat, card)

    whot_find_playable(game)
    if game.turn >= game.rules.max_turns and game.ending == PLAYING:
        game.ending = TURN_LIMIT


cdef inline Set whot_winners(const Whot* game) noexcept nogil:
    """The seats with the lowest count, which is the empty hand if there is one."""
    cdef Set seats = game.seats
    cdef Set winners = 0
    cdef int best = 0
    cdef int seat, points
    while seats:
        seat = pop_lowest(&seats)
        if game.ending == WENT_OUT:
            points = game.hands[seat] != 0
        else:
            points = whot_points(game.hands[seat])
        if not winners or points < best:
            best = points
            winners = bit(seat)
        elif points == best:
            winners |= bit(seat)
    return winners


cdef inline Set whot_leavers(const Whot* game, const int* scores) noexcept nogil:
    """The seats whose match ends with this deal, given the totals before it."""
    cdef Set seats = game.seats
    cdef Set leavers = 0
    cdef int worst = -1
    cdef int seat, points, badness
    if game.rules.match == SINGLE:
        return seats
    while seats:
        seat = pop_lowest(&seats)
        points = whot_points(game.hands[seat])
        if game.rules.match == ELIMINATION:
            if scores[seat] + points >= game.rules.match_limit:
                leavers |= bit(seat)
        else:
            badness = points * (WHOT_CARDS + 1) + count(game.hands[seat])
            if badness >= worst:
                leavers = bit(seat) if badness > worst else 0
                worst = badness
    return leavers
