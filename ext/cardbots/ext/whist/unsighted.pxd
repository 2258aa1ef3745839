# The chance of taking a one-card round, for a bidder who cannot see its own card.

from cardbots.ext.base.bits cimport Set, below, count, highest
from cardbots.ext.whist.rules cimport WHIST_SUITS, Whist, whist_dealer, whist_suit, whist_suit_of


cdef inline Set others_cards(const Whist* game) noexcept nogil:
    cdef Set cards = 0
    cdef int seat
    for seat in range(game.rules.players):
        cards |= game.hands[seat] if seat != game.to_move else 0
    return cards


cdef inline Set above_all(Set suit, Set rivals) noexcept nogil:
    return suit & ~below(highest(suit & rivals) + 1) if suit & rivals else suit


cdef inline float forehead_chance(const Whist* game) noexcept nogil:
    """From the cards on show alone. What the bids add is left to inference."""
    cdef Set rivals = others_cards(game)
    cdef Set possible = game.rules.pack & ~game.shown & ~rivals
    cdef Set winners = above_all(game.trumps, rivals)
    cdef int suit
    if possible & game.dealers_card:
        possible = game.dealers_card
    if not rivals & game.trumps:
        if game.to_move == game.starter:
            for suit in range(WHIST_SUITS):
                winners |= above_all(whist_suit(suit), rivals)
        else:
            winners |= above_all(whist_suit_of(highest(game.hands[game.starter])), rivals)
    return <float>count(winners & possible) / count(possible)


cdef inline float chance_beside_dealers_card(const Whist* game) noexcept nogil:
    """The dealer's trump wins unless a higher one was dealt, which is as likely to be anyone's."""
    cdef int others = game.rules.players - 1
    cdef int pool = count(game.rules.pack) - 1
    cdef int higher = count(above_all(game.trumps, game.dealers_card))
    cdef float holds = 1
    cdef int dealt
    for dealt in range(others):
        holds *= <float>(pool - higher - dealt) / (pool - dealt)
    return holds if game.to_move == whist_dealer(game) else (1 - holds) / others


cdef inline float blind_chance(const Whist* game) noexcept nogil:
    """A trump is as likely to be anyone's. Without one, the lead wins unless it is overtaken."""
    cdef int players = game.rules.players
    cdef Set pack = game.rules.pack & ~game.shown
    cdef float same_suit = <float>1 / (WHIST_SUITS - (game.trumps != 0))
    cdef float no_trump = 1
    cdef float none_of_the_suit = 1
    cdef int dealt
    if game.dealers_card:
        return chance_beside_dealers_card(game)
    for dealt in range(players):
        no_trump *= <float>(count(pack & ~game.trumps) - dealt) / (count(pack) - dealt)
        none_of_the_suit *= 1 - same_suit
    cdef float lead_holds = (1 - none_of_the_suit) / (players * same_suit)
    cdef float share = lead_holds
    if game.to_move != game.starter:
        share = (1 - lead_holds) / (players - 1)
    return (1 - no_trump) / players + no_trump * share
