# Works out a small position of Whist exactly: every deal, and every way of playing it.
#
# There are far fewer lines of play than deals, so it walks the lines, and carries each holder's
# *range*: the hands that it may have, each weighted by how well it explains that seat's moves.
# The other seats follow the policy, as in a sampled line. We choose the best reply to all that we
# would have seen by then. Two ranges may claim one card, which the last trick sorts out.

from libc.stdlib cimport free, malloc
from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, has, highest, lowest, pop_lowest
from cardbots.ext.base.budget cimport Budget, is_interrupted
from cardbots.ext.search.contract cimport HOLDERS, MOVES, UTILITY
from cardbots.ext.search.tally cimport Tally, add_line, add_tally
from cardbots.ext.whist.deals cimport TURNED_UP
from cardbots.ext.whist.last_trick cimport LastCards, weigh_takers
from cardbots.ext.whist.public cimport Public, distinct_cards, play_in_public
from cardbots.ext.whist.rules cimport WHIST_SEATS, Whist, whist_legal
from cardbots.ext.whist.board cimport ERRATIC, SOUND, Board, judge, likelihood, their_odds
from cardbots.ext.whist.tuning cimport LAST_TRICK_STEPS_PER_LOOK, RARE_SLIP


cdef struct Holding:
    Set hand
    double weights[2]  # By the holder's kind.
    int move  # The latest, which left this hand.


cdef struct HandRange:
    Holding* holdings
    int size


cdef struct Walk:
    Board* board
    Budget* budget
    HandRange ranges[HOLDERS]
    bint has_failed  # For want of time or memory.


cdef inline double ways(int cards, int taken) noexcept nogil:
    cdef double total = 1
    cdef int index
    for index in range(taken):
        total = total * (cards - index) / (index + 1)
    return total


cdef inline double work_to_enumerate(const Board* board) noexcept nogil:
    """Roughly, and at most, how many times the policy would be asked."""
    cdef const Whist* view = &board.view
    cdef int unseen = count(board.dealer.unseen | board.dealer.held_on_show)
    cdef int players = view.rules.players
    cdef int waiting = players - view.in_trick
    cdef double lines = 1
    cdef double work = 0
    cdef Set holders = board.dealer.holders
    cdef int cards, turn, _
    while holders:
        cards = board.dealer.sizes[pop_lowest(&holders)]
        work += ways(unseen, cards) * (view.size - cards + 1)
    for turn in range(view.bids_left):
        work += lines * ways(unseen, view.size) if turn else 0
        lines *= view.size + 1
    for cards in range(view.tricks_left, 1, -1):
        lines *= cards
        for _ in range(waiting - 1):
            work += lines * ways(unseen, cards)
            lines *= unseen
            unseen -= 1
        waiting = players
    return work + lines * (1 + <double>(unseen << players) / LAST_TRICK_STEPS_PER_LOOK)


cdef inline Holding* room_for(Walk* walk, int holdings) noexcept nogil:
    cdef Holding* room = <Holding*>malloc(max(holdings, 1) * sizeof(Holding))
    if not room:
        walk.has_failed = walk.budget.lacked_memory = True
    return room


cdef inline void list_hands(Walk* walk, int holder, Set hand, Set pool, int missing) noexcept nogil:
    """Add each hand that takes its missing cards from the pool."""
    cdef Board* board = walk.board
    cdef HandRange* own = &walk.ranges[holder]
    cdef Holding* holding = own.holdings + own.size
    cdef double erratic = board.erratic_chances[holder]
    cdef Set card
    if not missing:
        holding.hand = hand
        holding.weights[SOUND] = (1 - erratic) * likelihood(board, holder, hand, SOUND, 0, 0, 0)
        holding.weights[ERRATIC] = erratic * likelihood(board, holder, hand, ERRATIC, 0, 0, 0)
        own.size += 1
    while missing and pool:
        card = bit(pop_lowest(&pool))
        list_hands(walk, holder, hand | card, pool, missing - 1)


cdef inline void add_last_trick(Walk* walk, const Whist* game, Tally* tally) noexcept nogil:
    cdef Board* board = walk.board
    cdef LastCards last
    cdef double takers[WHIST_SEATS]
    cdef const Holding* holding
    cdef int seat, index
    for seat in range(game.rules.players):
        last.cards[seat] = game.hands[seat]
        if game.hands[seat]:
            last.weights[seat][lowest(game.hands[seat])] = 1
        for index in range(walk.ranges[seat].size):
            holding = walk.ranges[seat].holdings + index
            last.cards[seat] |= holding.hand & ~game.shown
            last.weights[seat][lowest(holding.hand)] = holding.weights[0] + holding.weights[1]
    last.has_turned_up = has(board.dealer.holders, TURNED_UP)
    last.turned_up = board.dealer.unseen & game.trumps & ~game.shown if last.has_turned_up else 0
    weigh_takers(&last, game, takers)
    board.game = game[0]
    for seat in range(game.rules.players):
        if takers[seat]:
            board.game.won[seat] += 1
            add_line(tally, judge(board), takers[seat])
            board.game.won[seat] -= 1


cdef inline void add_our_best(
    Walk* walk, const Whist* game, const Public* seen, Tally* tally
) noexcept nogil:
    cdef Set moves = distinct_cards(game, whist_legal(game))
    cdef Tally best, other
    memset(&best, 0, sizeof(Tally))
    add_lines(walk, game[0], seen[0], pop_lowest(&moves), &best)
    while moves:
        memset(&other, 0, sizeof(Tally))
        add_lines(walk, game[0], seen[0], pop_lowest(&moves), &other)
        if other.totals[UTILITY] > best.totals[UTILITY]:
            best = other
    add_tally(tally, &best)


cdef inline Holding* list_moves(
    const Board* board, const Whist* game, const Public* seen, Holding before, Holding* after
) noexcept nogil:
    """Write what each move would leave of this holding. Returns the end of the list."""
    cdef float odds[MOVES]
    cdef int shares[MOVES]
    cdef Set moves = whist_legal(game)
    cdef Set distinct = their_odds(board, game, seen, moves, odds)
    cdef Set rest = moves
    cdef double even = 1.0 / count(moves)
    cdef double sound
    cdef int move
    # Cards that play alike share their odds, so that which one is played tells us nothing.
    while rest:
        move = pop_lowest(&rest)
        shares[move] = 0
        shares[highest(distinct & below(move + 1))] += 1
    while moves:
        after.move = pop_lowest(&moves)
        move = highest(distinct & below(after.move + 1))
        sound = (1 - RARE_SLIP) * odds[move] / shares[move] + RARE_SLIP * even
        after.hand = before.hand if game.bids_left else before.hand ^ bit(after.move)
        after.weights[SOUND] = before.weights[SOUND] * sound
        after.weights[ERRATIC] = before.weights[ERRATIC] * (
            even if has(board.dealer.holders, game.to_move) else sound
        )
        after += 1
    return after


cdef inline void add_their_moves(
    Walk* walk, Whist* game, const Public* seen, Tally* tally
) noexcept nogil:
    # With cards on foreheads, the one that moves the others is our own.
    cdef int holder = game.to_move if walk.ranges[game.to_move].size else walk.board.seat
    cdef HandRange before = walk.ranges[holder]
    cdef HandRange* after = &walk.ranges[holder]
    cdef Holding* room = room_for(walk, before.size * (game.tricks_left + 2))
    cdef Holding* listed = room + before.size
    cdef Holding* end = listed
    cdef Set moves = 0
    cdef int index, move
    if not room:
        return
    for index in range(before.size):
        game.hands[holder] = before.holdings[index].hand
        if not game.hands[holder] & game.shown:
            moves |= whist_legal(game)
            end = list_moves(walk.board, game, seen, before.holdings[index], end)
    game.hands[holder] = 0
    while moves:
        move, after[0] = pop_lowest(&moves), HandRange(room, 0)
        for index in range(end - listed):
            if listed[index].move == move:
                room[after.size] = listed[index]
                after.size += 1
        add_lines(walk, game[0], seen[0], move, tally)
    after[0] = before
    free(room)


cdef inline void add_lines(
    Walk* walk, Whist game, Public seen, int move, Tally* tally
) noexcept nogil:
    """All those that begin with this move."""
    walk.has_failed |= is_interrupted(walk.budget)
    if walk.has_failed:
        return
    play_in_public(&game, &seen, move)
    if game.tricks_left == 1 and not game.bids_left:
        add_last_trick(walk, &game, tally)
    elif game.to_move == walk.board.seat:
        add_our_best(walk, &game, &seen, tally)
    else:
        add_their_moves(walk, &game, &seen, tally)


cdef inline bint enumerate_moves(
    Board* board, Set moves, Tally** tallies, Budget* budget
) noexcept nogil:
    cdef Walk walk
    cdef Set holders = board.dealer.holders & below(WHIST_SEATS)
    cdef Set pool
    cdef int holder, size, move
    # A bid can be read only beside the whole hand, and forgotten cards leave that open.
    # They also leave open whether the dealer still has the card that it showed.
    if (board.clue_count and board.forgotten_tricks) or board.dealer.doubt:
        return False
    if board.view.size > 1 and work_to_enumerate(board) > budget.iterations:
        return False
    memset(&walk, 0, sizeof(Walk))
    walk.board, walk.budget = board, budget
    walk.has_failed = board.view.tricks_left == 1 and not board.view.bids_left
    while holders and not walk.has_failed:
        holder = pop_lowest(&holders)
        pool, size = board.dealer.unseen & board.dealer.may_hold[holder], board.dealer.sizes[holder]
        walk.ranges[holder].holdings = room_for(&walk, <int>ways(count(pool), size) + 1)
        if not walk.has_failed:
            list_hands(&walk, holder, board.view.hands[holder], pool, size)
    while moves:
        move = pop_lowest(&moves)
        add_lines(&walk, board.view, board.view_seen, move, tallies[move])
        walk.has_failed |= not tallies[move].weight
    for holder in range(WHIST_SEATS):
        free(walk.ranges[holder].holdings)
    return not walk.has_failed
