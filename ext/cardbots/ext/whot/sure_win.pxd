# Finds a win that no deal of the unseen cards can spoil, however it comes: by going out, by taking
# the market's last card, by making another take it, or at the limit on turns.
#
# It plays on by the rules, with stand-ins for the unseen cards, for as long as the others can only
# draw. run_out.pxd finds the long runs that this would give up on.

from cardbots.ext.base.bits cimport Set, bit, count, lowest, pop_lowest
from cardbots.ext.whot.options cimport COUNT, FEWEST_CARDS, UNTIL_PLAYABLE
from cardbots.ext.whot.outcome cimport whot_counts_cards
from cardbots.ext.whot.pack cimport whot_card_points, whot_points
from cardbots.ext.whot.rules cimport DRAW, WENT_OUT, Whot, whot_legal, whot_play
from cardbots.ext.whot.tuning cimport SURE_WIN_STEPS
from cardbots.ext.whot.view cimport WhotSight


cdef struct Proof:
    int seat
    Set unseen
    int points_to_spare  # If above 0, the hand must count less than this, and than any other.
    int steps_left


cdef inline Set take_any(Set* pool, int cards) noexcept nogil:
    cdef Set taken = 0
    while pool[0] and count(taken) < cards:
        taken |= bit(pop_lowest(pool))
    return taken


cdef inline Whot with_stand_ins(const Whot* view, const WhotSight* sight) noexcept nogil:
    """Every hand has its true size, and the market is as large as it can be."""
    cdef Whot game = view[0]
    cdef Set seats = view.seats & ~bit(view.to_move)
    cdef int seat
    while seats:
        seat = pop_lowest(&seats)
        game.hands[seat] = take_any(&game.market, sight.hand_sizes[seat])
    game.pile |= take_any(&game.market, sight.unseen_discards)
    return game


cdef inline int extreme_points(Set pool, int cards, int sign) noexcept nogil:
    """The most that so many of these cards can count; or, if `sign` is -1, the least."""
    cdef int total = 0
    cdef int best, card, _
    cdef Set rest
    for _ in range(cards):
        best, rest = lowest(pool), pool
        while rest:
            card = pop_lowest(&rest)
            if sign * whot_card_points(card) > sign * whot_card_points(best):
                best = card
        pool ^= bit(best)
        total += whot_card_points(best)
    return total


cdef inline bint wins_the_count(const Proof* proof, const Whot* game) noexcept nogil:
    cdef Set hand = game.hands[proof.seat]
    cdef Set others = game.seats ^ bit(proof.seat)
    cdef int most = whot_points(hand & ~proof.unseen)
    cdef int cards
    most += extreme_points(proof.unseen, count(hand & proof.unseen), 1)
    while others:
        cards = count(game.hands[pop_lowest(&others)])
        if whot_counts_cards(game) and cards < count(hand):
            return False
        if whot_counts_cards(game) and cards > count(hand) and not proof.points_to_spare:
            continue
        if extreme_points(proof.unseen, cards, -1) <= most:
            return False
    return not proof.points_to_spare or most < proof.points_to_spare


cdef inline bint forces_win(Proof* proof, Whot game, int move) noexcept nogil:
    cdef Set moves
    cdef bint draws_until_one_fits = (
        move == DRAW and game.rules.after_draw == UNTIL_PLAYABLE and not game.debt
    )
    proof.steps_left -= 1
    if draws_until_one_fits and game.playable & proof.unseen and count(game.market) > 1:
        return False
    whot_play(&game, move)
    if game.reshuffles or proof.steps_left < 0:
        return False
    if game.ending:
        return game.ending == WENT_OUT or wins_the_count(proof, &game)
    if game.hands[proof.seat] & proof.unseen:
        return False
    if game.to_move != proof.seat:
        return not game.playable & proof.unseen and forces_win(proof, game, DRAW)
    moves = whot_legal(&game)
    while moves:
        if forces_win(proof, game, pop_lowest(&moves)):
            return True
    return False


cdef inline bint is_sure_win(
    const Whot* view, const WhotSight* sight, int move, int points_to_spare
) noexcept nogil:
    """Where the view leaves the market's size open, the move must win at every size."""
    cdef Whot game = with_stand_ins(view, sight)
    cdef Proof proof = Proof(view.to_move, view.market, points_to_spare, SURE_WIN_STEPS)
    cdef int least = count(game.market)
    if sight.unseen_discards < 0:
        least = min(least, <int>(game.rules.empty_market in (COUNT, FEWEST_CARDS)))
    while forces_win(&proof, game, move):
        if count(game.market) == least:
            return True
        game.pile |= take_any(&game.market, 1)
    return False
