# Rebuilds a Whot deal's recent past from its history, so that old decisions can be judged again.
# A history may start anywhere and is not checked all through, so this is a best guess at each turn.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, has, pop_lowest
from cardbots.ext.whot.public cimport Public, forget_habits, note_decision, note_gain
from cardbots.ext.whot.rules cimport (
    DRAW,
    FIRST_WHOT,
    NO_CARD,
    PLAYING,
    WHOT_CARDS,
    WHOT_SEATS,
    Whot,
    whot_find_playable,
    whot_play,
)
from cardbots.ext.whot.view cimport WhotSight, WhotTurn

cdef enum:
    STAND_IN = 63  # For the rest of a hand. It is no card of the pack.


cdef struct WhotClue:
    Whot before  # Its top is NO_CARD where the history does not show it.
    Public seen
    int move
    int drawn  # By the mover.
    Set also_drew  # The other seats that the move made draw a card.


cdef inline void read_turn(
    const Whot* view, Whot* replay, WhotTurn turn, WhotClue* clue
) noexcept nogil:
    """Play the turn by the rules, with stand-ins for the hands and the market, and see who drew."""
    cdef int seat
    replay.to_move = turn.seat
    clue.before = replay[0]
    clue.before.market, clue.before.pile = view.market, view.pile
    clue.move = turn.move

    memset(replay.hands, 0, sizeof(replay.hands))
    if turn.move != DRAW:
        replay.hands[turn.seat] = bit(min(turn.move, FIRST_WHOT)) | bit(STAND_IN)
    replay.market, replay.turn, replay.ending = below(STAND_IN), 0, PLAYING
    whot_play(replay, turn.move)

    clue.drawn = clue.also_drew = 0
    if turn.move == DRAW:
        clue.drawn = turn.drawn if turn.drawn >= 0 else count(replay.hands[turn.seat])
    for seat in range(WHOT_SEATS):
        if seat != turn.seat and replay.hands[seat]:
            clue.also_drew |= bit(seat)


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
    whot_find_playable(&replay)
    for index in range(sight.turn_count):
        read_turn(view, &replay, sight.turns[index], &clues[index])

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
