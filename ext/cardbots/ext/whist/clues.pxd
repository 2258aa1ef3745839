# Replays the round in play, so that the others' moves can be judged again with any hand.

from libc.stdint cimport int16_t
from libc.string cimport memcpy

from cardbots.ext.base.bits cimport Set, bit
from cardbots.ext.base.chance cimport seeded
from cardbots.ext.whist.public cimport Public, play_in_public
from cardbots.ext.whist.rules cimport (
    FOREHEAD,
    NO_BID,
    WHIST_CARDS,
    WHIST_SEATS,
    Whist,
    whist_sight,
    whist_start,
)
from cardbots.ext.whist.view cimport Position, WhistRecall

cdef enum:
    MOST_CLUES = WHIST_SEATS + WHIST_CARDS
    RECKONINGS = 4096


cdef struct WhistClue:
    # A move that an opponent made, and the round as it stood then.
    Whist before
    Public seen
    Set played_since  # By that opponent, this move's card included.
    int move


cdef struct Reckoning:
    # How well a hand explains a seat's moves, as far as that has been worked out.
    Set hand
    int16_t seat
    int16_t clues_read
    float odds


cdef inline Reckoning* recall_reckoning(Reckoning* known, Reckoning fresh) noexcept nogil:
    """Late in a round there are many clues and few hands, so the same ones come up again."""
    cdef Reckoning* slot = known + seeded(fresh.hand ^ <Set>fresh.seat << 60) % RECKONINGS
    if not slot.clues_read or slot.hand != fresh.hand or slot.seat != fresh.seat:
        slot[0] = fresh
    return slot


cdef inline int add_clue(
    WhistClue* clues, int made, int seat, Whist* replay, Public* seen, int move
) noexcept nogil:
    """Play the move, and make a clue of it unless it is the seat's own. Returns the new count."""
    cdef int index
    if replay.to_move != seat:
        clues[made] = WhistClue(replay[0], seen[0], 0, move)
        made += 1
        for index in range(made):
            if not replay.bids_left and clues[index].before.to_move == replay.to_move:
                clues[index].played_since |= bit(move)
    play_in_public(replay, seen, move)
    return made


cdef inline int collect_clues(
    const Position* position, WhistClue* clues, Public* seen
) noexcept nogil:
    """Returns how many there are, and brings `seen` up to the present."""
    cdef const WhistRecall* recall = &position.recall
    cdef const Whist* first = &recall.start if recall.length else &position.game
    cdef int seat = position.game.to_move
    cdef int made = 0
    cdef Whist replay
    cdef int index
    cdef Set turned_up = first.shown | first.dealers_card
    whist_start(&replay, first.rules, first.size, first.starter, first.trumps, turned_up)
    replay.sight = first.sight
    if whist_sight(first) == FOREHEAD:
        memcpy(replay.hands, first.hands, sizeof(replay.hands))
    while replay.bids_left and first.bids[replay.to_move] != NO_BID:
        made = add_clue(clues, made, seat, &replay, seen, first.bids[replay.to_move])
    replay = first[0]
    for index in range(recall.length):
        made = add_clue(clues, made, seat, &replay, seen, recall.cards[index])
    return made
