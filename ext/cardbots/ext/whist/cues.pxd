# The plain things about a move that a player may go by: its *cues*. The policy's opinion is one.

from libc.string cimport memset

from cardbots.ext.base.bits cimport Set, bit, count, has, highest, lowest, or_else, pop_lowest
from cardbots.ext.search.contract cimport MOVES
from cardbots.ext.whist.heuristic cimport higher_in_suit
from cardbots.ext.whist.public cimport distinct_cards, whist_unseen
from cardbots.ext.whist.rules cimport (
    WHIST_RANKS,
    WHIST_SUITS,
    Whist,
    whist_best_card,
    whist_suit,
)

cdef enum:
    ADVANTAGE  # Of any move. The rest are of a card, among those that may be played.
    ABOVE_ITS_TWIN  # A lower one would play just alike.
    WINS
    STRONGEST  # Counting trumps above the rest...
    WEAKEST
    HIGHEST  # ...or by rank alone.
    LOWEST
    STRONGEST_LOSER
    WEAKEST_WINNER
    TRUMP
    TOP_OF_SUIT
    BOTTOM_OF_SUIT
    MASTER  # No unseen card of its suit is higher.
    LONGEST_SUIT
    SHORTEST_SUIT
    RANK
    CUES

cdef enum:
    NEAR_ITS_COUNT = 1  # The other cues of a bid.
    HIGH_BID

cdef enum:
    LEADS, CANNOT_WIN, CAN_WIN, PLACES  # Where a seat stands in a trick.

cdef enum:
    # A habit may hold at all times or only at some. Each move is in SCOPES of these situations.
    SCOPES = 3
    ANY_BID = 0
    BID_BY_SIZE = ANY_BID + 1  # Of one card, or more.
    BID_BY_TURN = BID_BY_SIZE + 2  # First, or later.
    ANY_CARD = BID_BY_TURN + 2
    CARD_BY_NEED = ANY_CARD + 1  # Of a trick.
    CARD_BY_PLACE = CARD_BY_NEED + 2  # By need and place.
    SITUATIONS = CARD_BY_PLACE + 2 * PLACES

cdef enum:
    # What players count in a hand, to reach a bid.
    ONE, CARDS, TRUMPS, HIGH_TRUMPS, ACES, KINGS, COURTS, COUNTED


cdef struct Cues:
    int situations[SCOPES]
    float of_move[MOVES][CUES]


cdef inline Set of_rank(int rank) noexcept nogil:
    return 0x0001000100010001ULL << rank


cdef inline Set ranks_in(Set cards) noexcept nogil:
    cards |= cards >> 32
    return (cards | cards >> 16) & 0xFFFF


cdef inline Set highest_of(Set cards) noexcept nogil:
    return cards & of_rank(highest(ranks_in(cards) | 1))


cdef inline Set lowest_of(Set cards) noexcept nogil:
    return cards & of_rank(lowest(ranks_in(cards) | bit(WHIST_RANKS)))


cdef inline Set winning_cards(const Whist* game) noexcept nogil:
    """Those that would take the lead in this trick. None does so by opening one."""
    if not game.in_trick:
        return 0
    cdef int best = whist_best_card(game.trick, game.led, game.trumps)
    return higher_in_suit(best) | (0 if has(game.trumps, best) else game.trumps)


cdef inline void add_suit_cues(const Whist* game, Set moves, Set* cards) noexcept nogil:
    cdef Set unseen = whist_unseen(game)
    cdef int longest = 0
    cdef int shortest = WHIST_RANKS
    cdef Set suit
    cdef int index
    for index in range(WHIST_SUITS):
        suit = moves & whist_suit(index)
        if suit:
            longest, shortest = max(longest, count(suit)), min(shortest, count(suit))
            cards[TOP_OF_SUIT] |= bit(highest(suit))
            cards[BOTTOM_OF_SUIT] |= bit(lowest(suit))
            cards[MASTER] |= 0 if unseen & higher_in_suit(highest(suit)) else bit(highest(suit))
    for index in range(WHIST_SUITS):
        suit = moves & whist_suit(index)
        cards[LONGEST_SUIT] |= suit * (count(suit) == longest)
        cards[SHORTEST_SUIT] |= suit * (count(suit) == shortest)


cdef inline void card_cues(
    const Whist* game, Set moves, const float* advantages, Cues* cues
) noexcept nogil:
    cdef Set cards[CUES]
    cdef Set winners = moves & winning_cards(game)
    cdef Set losers = moves ^ winners
    cdef int needs = game.won[game.to_move] < game.bids[game.to_move]
    cdef int card, cue
    cues.situations[0], cues.situations[1] = ANY_CARD, CARD_BY_NEED + needs
    cues.situations[2] = CARD_BY_PLACE + PLACES * needs + (game.in_trick != 0) + (winners != 0)
    memset(cards, 0, sizeof(cards))
    cards[ABOVE_ITS_TWIN] = moves ^ distinct_cards(game, moves)
    cards[WINS], cards[TRUMP] = winners, game.trumps
    cards[STRONGEST] = highest_of(or_else(moves & game.trumps, moves))
    cards[WEAKEST] = lowest_of(or_else(moves & ~game.trumps, moves))
    cards[HIGHEST], cards[LOWEST] = highest_of(moves), lowest_of(moves)
    cards[STRONGEST_LOSER] = highest_of(or_else(losers & game.trumps, losers))
    cards[WEAKEST_WINNER] = lowest_of(or_else(winners & ~game.trumps, winners))
    add_suit_cues(game, moves, cards)
    while moves:
        card = pop_lowest(&moves)
        for cue in range(CUES):
            cues.of_move[card][cue] = <int>(cards[cue] >> card & 1)
        cues.of_move[card][ADVANTAGE] = advantages[card]
        cues.of_move[card][RANK] = (card & 15) * <float>0.25


cdef inline void count_hand(const Whist* game, float* counts) noexcept nogil:
    cdef Set hand = game.hands[game.to_move]
    cdef Set side = hand & ~game.trumps
    cdef int ace = WHIST_RANKS - 1
    counts[ONE], counts[CARDS] = 1, <float>game.size / game.rules.players
    counts[TRUMPS] = count(hand & game.trumps)
    counts[HIGH_TRUMPS] = count(hand & game.trumps & 7 * of_rank(ace - 2))
    counts[ACES], counts[KINGS] = count(side & of_rank(ace)), count(side & of_rank(ace - 1))
    counts[COURTS] = count(side & 3 * of_rank(ace - 3))


cdef inline void bid_cues(
    const Whist* game, Set bids, const float* advantages, float own_count, Cues* cues
) noexcept nogil:
    """`own_count` is the tricks that this player would reckon its hand to be worth."""
    cdef int bid
    cues.situations[0], cues.situations[1] = ANY_BID, BID_BY_SIZE + (game.size > 1)
    cues.situations[2] = BID_BY_TURN + (game.to_move != game.starter)
    while bids:
        bid = pop_lowest(&bids)
        memset(cues.of_move[bid], 0, sizeof(cues.of_move[bid]))
        cues.of_move[bid][ADVANTAGE] = advantages[bid]
        cues.of_move[bid][NEAR_ITS_COUNT] = -(bid - own_count) * (bid - own_count)
        cues.of_move[bid][HIGH_BID] = bid * <float>0.25
