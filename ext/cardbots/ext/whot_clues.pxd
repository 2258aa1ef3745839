# Rebuilds a Whot deal's recent past from its history, so that old decisions can be judged again.
# A history may start anywhere and is not checked all through, so this is a best guess at each turn.

from cardbots.ext.bits cimport Set, bit, has, pop_lowest
from cardbots.ext.whot cimport WhotSight, WhotTurn
from cardbots.ext.whot_public cimport Public, forget_habits, note_decision, note_gain
from cardbots.ext.whot_rules cimport (
    CALL,
    DRAW,
    FIRST_WHOT,
    NO_CARD,
    WHOT_CARDS,
    WHOT_SEATS,
    Whot,
    whot_debt_after,
    whot_find_playable,
    whot_frees_next_play,
    whot_set_top,
)


cdef struct WhotClue:
    Whot before  # Its top is NO_CARD where the history does not show it.
    Public seen
    int move
    int drawn  # By the mover.
    Set also_drew  # The other seats that the move made draw a card.


cdef inline void read_turn(Whot* replay, WhotTurn turn, WhotClue* clue) noexcept nogil:
    cdef int card = min(turn.move, FIRST_WHOT)
    replay.to_move = turn.seat
    whot_find_playable(replay)
    clue.before = replay[0]
    clue.move = turn.move
    clue.drawn = clue.also_drew = 0
    replay.free_play = False
    if turn.move == DRAW:
        clue.drawn = turn.drawn if turn.drawn >= 0 else max(replay.debt, 1)
        replay.debt = 0
        return
    whot_set_top(replay, card, turn.move - CALL)
    replay.debt = whot_debt_after(&replay.rules, replay.debt, card)
    if has(replay.rules.general_market, card):
        clue.also_drew = replay.seats & ~bit(turn.seat)
    replay.free_play = whot_frees_next_play(&replay.rules, card)


cdef inline void read_history(
    const Whot* view, const WhotSight* sight, WhotClue* clues, Public* seen
) noexcept nogil:
    """Fill in a clue for each recalled turn, and what is public now."""
    cdef Whot replay = view[0]
    cdef int sizes[WHOT_SEATS]
    cdef Set discards = view.pile
    cdef Set seats
    cdef WhotClue* clue
    cdef int index, seat
    replay.debt = replay.free_play = 0
    for index in range(sight.turn_count):
        if sight.turns[index].move != DRAW:
            replay.top = NO_CARD
    for index in range(sight.turn_count):
        read_turn(&replay, sight.turns[index], &clues[index])

    # Habits build up from the start of the history...
    forget_habits(seen)
    for index in range(sight.turn_count):
        clue = &clues[index]
        for seat in range(WHOT_SEATS):
            seen.sizes[seat] = 0
        clue.seen = seen[0]
        note_decision(seen, &clue.before, clue.move)
        note_gain(seen, clue.before.to_move, clue.drawn)
        seats = clue.also_drew
        while seats:
            note_gain(seen, pop_lowest(&seats), 1)

    # ...but hand sizes and discards are known only now, and run backwards.
    seen.discards = discards
    for seat in range(WHOT_SEATS):
        sizes[seat] = seen.sizes[seat] = sight.hand_sizes[seat]
    for index in range(sight.turn_count - 1, -1, -1):
        clue = &clues[index]
        sizes[clue.before.to_move] += (clue.move != DRAW) - clue.drawn
        if clue.before.top != NO_CARD:
            discards &= ~bit(clue.before.top)
        clue.seen.discards = discards
        for seat in range(WHOT_SEATS):
            sizes[seat] = max(1, min(sizes[seat] - has(clue.also_drew, seat), WHOT_CARDS))
            clue.seen.sizes[seat] = sizes[seat]
