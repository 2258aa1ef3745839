# Rebuilds a Whot deal's recent past from its history, so that old decisions can be judged again.
# A history may start anywhere and is not checked all through, so this is a best guess at each turn.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, below, bit, count, has, pop_lowest
from cardbots.ext.whot.options cimport RESHUFFLE, TURN_ENDS, WhotRules
from cardbots.ext.whot.pack cimport FIRST_WHOT, WHOT_CARDS
from cardbots.ext.whot.public cimport Public, forget_habits, note_decision, note_gain
from cardbots.ext.whot.rules cimport (
    DRAW,
    NO_CARD,
    PASS,
    PLAYING,
    WHOT_SEATS,
    Whot,
    whot_doubles,
    whot_find_playable,
    whot_is_card,
    whot_play,
)
from cardbots.ext.whot.view cimport PENALTY, WhotSight, WhotTurn

cdef enum:
    STAND_IN = 63  # For the rest of a hand. It is no card of the pack.


cdef struct WhotClue:
    Whot before  # Its top is NO_CARD where the history does not show it.
    Public seen
    int move
    int drawn  # By the mover.
    Set also_drew  # The other seats that the move made draw...
    int each_drew  # ...and how many cards.
    bint is_about_drawn_card  # It plays or keeps the card just drawn, whatever else is held.
    bint drawn_card_played  # Set on the draw, and on the move that follows it.


cdef inline bint goes_on_doubling(
    const Whot* view, const WhotSight* sight, int index
) noexcept nogil:
    cdef WhotTurn turn = sight.turns[index]
    cdef Set doubles = whot_doubles(view.rules, min(turn.move, FIRST_WHOT))
    if index + 1 == sight.turn_count:
        return view.run != 0
    cdef WhotTurn later = sight.turns[index + 1]
    return later.seat == turn.seat and has(doubles | bit(PASS), later.move)


cdef inline void read_turn(
    const Whot* view, Whot* replay, WhotTurn turn, bint goes_on, WhotClue* clue
) noexcept nogil:
    """Play the turn by the rules, with stand-ins for the hands and the market, and see who drew."""
    cdef int card = min(turn.move, FIRST_WHOT)
    cdef int seat
    replay.to_move = turn.seat
    clue.before = replay[0]
    clue.before.rules, clue.before.market, clue.before.pile = view.rules, view.market, view.pile
    clue.move = turn.move
    clue.drawn = clue.also_drew = clue.each_drew = 0
    clue.is_about_drawn_card = clue.drawn_card_played = False
    if turn.move == PENALTY:
        clue.drawn = turn.drawn
        return

    memset(replay.hands, 0, sizeof(replay.hands))
    if turn.move != DRAW:
        replay.hands[turn.seat] = bit(card) | bit(STAND_IN)
        replay.hands[turn.seat] |= goes_on * whot_doubles(view.rules, card)
    replay.market, replay.turn, replay.ending = below(STAND_IN), 0, PLAYING
    whot_play(replay, turn.move)

    if turn.move == DRAW:
        clue.drawn = turn.drawn if turn.drawn >= 0 else count(replay.hands[turn.seat])
    for seat in range(WHOT_SEATS):
        if seat != turn.seat and replay.hands[seat]:
            clue.also_drew |= bit(seat)
            clue.each_drew = count(replay.hands[seat])


cdef inline void link_to_draw(WhotClue* earlier, WhotClue* clue) noexcept nogil:
    """Note whether a move is the second half of a turn that began with a draw."""
    if earlier.move != DRAW or earlier.before.debt or earlier.before.to_move != clue.before.to_move:
        return
    clue.is_about_drawn_card = True
    earlier.drawn_card_played = clue.drawn_card_played = whot_is_card(clue.move)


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
    # The history itself says how each draw went.
    cdef WhotRules simple_draws = view.rules[0]
    simple_draws.after_draw, simple_draws.empty_market = TURN_ENDS, RESHUFFLE
    replay.rules = &simple_draws
    replay.debt = replay.going_again = replay.run = replay.follow_ups = 0
    for index in range(sight.turn_count):
        if whot_is_card(sight.turns[index].move):
            replay.top = NO_CARD
    whot_find_playable(&replay)
    for index in range(sight.turn_count):
        clue = &clues[index]
        read_turn(view, &replay, sight.turns[index], goes_on_doubling(view, sight, index), clue)
        if index and view.rules.after_draw != TURN_ENDS:
            link_to_draw(clue - 1, clue)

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
            note_gain(seen, pop_lowest(&seats), clue.each_drew)

    # ...but hand sizes and discards are known only now, and run backwards.
    seen.discards = discards
    if sight.unseen_discards >= 0:
        seen.market = count(view.market) - sight.unseen_discards
        for seat in range(WHOT_SEATS):
            seen.market -= sight.hand_sizes[seat] * (seat != view.to_move)
    for seat in range(WHOT_SEATS):
        sizes[seat] = seen.sizes[seat] = sight.hand_sizes[seat]
    for index in range(sight.turn_count - 1, -1, -1):
        clue = &clues[index]
        sizes[clue.before.to_move] += whot_is_card(clue.move) - clue.drawn
        if clue.before.top != NO_CARD:
            discards &= ~bit(clue.before.top)
        clue.seen.discards = discards
        for seat in range(WHOT_SEATS):
            sizes[seat] -= has(clue.also_drew, seat) * clue.each_drew
            sizes[seat] = max(1, min(sizes[seat], WHOT_CARDS))
            clue.seen.sizes[seat] = sizes[seat]
