# The last resort for a lenient Whot view: a possible one, made from the little that any table
# shows, and then given back all else that fits. Its history and its debt are taken on trust.

from cardbots.ext.base.bits cimport Set, below, bit, lowest, or_else
from cardbots.ext.base.fault cimport NO_INDEX, Fault, refuse
from cardbots.ext.base.given cimport ABSENT, GivenMoves, Numbers, cards_to_keep, is_set, nearest
from cardbots.ext.whot.checking cimport (
    FEWEST_SEATS,
    TRUST_DEBT,
    TRUST_HISTORY,
    stated_debt,
    whot_check_view,
)
from cardbots.ext.whot.codes cimport whot_copy_among
from cardbots.ext.whot.given cimport Turns, WhotView
from cardbots.ext.whot.options cimport ELIMINATION, RESHUFFLE, WhotRules, whot_mark_cards
from cardbots.ext.whot.pack cimport (
    FIRST_WHOT,
    WHOT_CARDS,
    WHOT_NUMBER_OF,
    WHOT_SUIT_OF,
    WHOT_SUITS,
    WHOT_WITH_NUMBER,
    WHOT_WITH_SUIT,
    whot_wilds,
)
from cardbots.ext.whot.rules cimport WHOT_SEATS
from cardbots.ext.whot.spelling cimport check_card, check_suit
from cardbots.ext.whot.view cimport Position

cdef enum:
    TRUST_ALL = TRUST_HISTORY | TRUST_DEBT
    # These keep a table within one pack, and leave it a market.
    LARGEST_HAND = 30
    CARDS_IN_HANDS = 47
    SMALLEST_DEAL = 3


cdef struct Draft:
    WhotView view
    WhotRules rules


cdef struct Rebuilt:
    Draft draft
    Set free  # The cards that are left to stand in for others.
    # What the draft points into.
    int hand[LARGEST_HAND]
    int hand_sizes[WHOT_SEATS]


cdef inline int likely_call(Numbers hand, GivenMoves allowed) noexcept nogil:
    """The suit of a card that is listed, or else one that the hand lacks."""
    cdef Set lacked = below(WHOT_SUITS)
    cdef int index
    for index in range(allowed.count):
        if 0 <= allowed.at[index].card < FIRST_WHOT:
            return WHOT_SUIT_OF[allowed.at[index].card]
    for index in range(hand.count):
        lacked &= ~bit(WHOT_SUIT_OF[hand.at[index]])
    return lowest(lacked) if lacked else 0


cdef inline bint whot_rebuild(
    const WhotView* given, GivenMoves allowed, Rebuilt* rebuilt, Fault* fault
) noexcept nogil:
    """Once the hand is known to hold each card listed."""
    cdef WhotRules* rules = &rebuilt.draft.rules
    cdef int top = FIRST_WHOT if given.top_card == ABSENT else given.top_card
    cdef int players = max(given.hand_sizes.count, <int>FEWEST_SEATS)
    cdef int call = ABSENT
    cdef int index
    if players > WHOT_SEATS:
        return refuse(fault, "handSizes", "lists-too-many-seats", players, WHOT_SEATS)
    if not check_card(fault, "topCard", NO_INDEX, top):
        return False
    rules[0] = given.rules[0]
    rules.whots, rules.hand_size = WHOT_CARDS - FIRST_WHOT, SMALLEST_DEAL
    rules.empty_market = RESHUFFLE
    whot_mark_cards(rules)

    rebuilt.free, rebuilt.hand[0] = rules.cards.pack, 0
    cdef int held = cards_to_keep(given.hand, allowed, rebuilt.hand, LARGEST_HAND) or 1
    for index in range(held):
        rebuilt.hand[index] = stand_in(rebuilt, rebuilt.hand[index], False)
    top = stand_in(rebuilt, top, is_set(given.pending_pick))
    if top == FIRST_WHOT:
        call = given.called_suit
        if call == ABSENT:
            call = likely_call(given.hand, allowed)
        if not check_suit(fault, "calledSuit", call):
            return False
    rebuilt.draft.view = WhotView(
        rules=rules,
        seat=nearest(given.seat, 0, players - 1),
        top_card=top,
        called_suit=call,
        pending_pick=stated_debt(given),
        going_again=False,
        market_size=ABSENT,
        turn=ABSENT,
        just_drew=ABSENT,
        doubling=False,
        hand=Numbers(&rebuilt.hand[0], held),
        hand_sizes=Numbers(&rebuilt.hand_sizes[0], players),
        discards=Numbers(NULL, 0),
        scores=Numbers(NULL, 0),
        history=Turns(NULL, 0),
    )
    draft_hand_sizes(rebuilt, given.hand_sizes)
    give_back(rebuilt, given)
    return True


cdef inline Set preferring(Set cards, Set wanted) noexcept nogil:
    return or_else(cards & wanted, cards)


cdef inline int stand_in(Rebuilt* rebuilt, int card, bint keeps_number) noexcept nogil:
    """The card, or if it is taken already, the free one most like it."""
    cdef Set cards = whot_copy_among(card, rebuilt.free)
    if not cards:
        cards = preferring(rebuilt.free, ~whot_wilds())
        if card < FIRST_WHOT:
            cards = preferring(cards, WHOT_WITH_NUMBER[WHOT_NUMBER_OF[card]] * keeps_number)
            cards = preferring(cards, WHOT_WITH_SUIT[WHOT_SUIT_OF[card]])
        cards = preferring(cards, ~rebuilt.draft.rules.cards.actions)
    rebuilt.free ^= bit(lowest(cards))
    return min(lowest(cards), FIRST_WHOT)


cdef inline void draft_hand_sizes(Rebuilt* rebuilt, Numbers given) noexcept nogil:
    """The largest of the other hands are cut down to fit the pack."""
    cdef const WhotView* view = &rebuilt.draft.view
    cdef int players = view.hand_sizes.count
    cdef int* sizes = rebuilt.hand_sizes
    cdef int others = 0
    cdef int seat, largest
    for seat in range(players):
        sizes[seat] = given.at[seat] if seat < given.count else view.hand.count
        sizes[seat] = nearest(sizes[seat], 0, CARDS_IN_HANDS) * (seat != view.seat)
        others += sizes[seat]
    if not others:
        others = sizes[(view.seat + players - 1) % players] = view.hand.count
    while others + view.hand.count > CARDS_IN_HANDS:
        largest = 0
        for seat in range(players):
            largest = seat if sizes[seat] > sizes[largest] else largest
        sizes[largest] -= 1
        others -= 1
    sizes[view.seat] = view.hand.count
    for seat in range(players):
        if not sizes[seat]:
            rebuilt.draft.rules.match = ELIMINATION


cdef inline void keep(Rebuilt* rebuilt, Draft* trial) noexcept nogil:
    """If it is possible. Either way, `trial` is then the draft again."""
    cdef Position position
    cdef Fault fault
    trial.view.rules = &trial.rules
    whot_mark_cards(&trial.rules)
    if whot_check_view(&trial.view, &position, &fault, TRUST_ALL):
        rebuilt.draft = trial[0]
        rebuilt.draft.view.rules = &rebuilt.draft.rules
    trial[0] = rebuilt.draft


cdef inline void give_back(Rebuilt* rebuilt, const WhotView* given) noexcept nogil:
    cdef Draft trial = rebuilt.draft
    trial.rules.empty_market = given.rules.empty_market
    keep(rebuilt, &trial)
    trial.rules.hand_size = given.rules.hand_size
    keep(rebuilt, &trial)
    trial.view.called_suit = given.called_suit
    keep(rebuilt, &trial)
    trial.view.going_again = given.going_again
    keep(rebuilt, &trial)
    trial.view.doubling = given.doubling
    keep(rebuilt, &trial)
    trial.view.just_drew = given.just_drew
    keep(rebuilt, &trial)
    trial.view.scores = given.scores
    keep(rebuilt, &trial)
    trial.view.turn = given.turn
    keep(rebuilt, &trial)
    trial.view.market_size = given.market_size
    keep(rebuilt, &trial)
    trial.view.discards = given.discards
    keep(rebuilt, &trial)
    trial.view.history = given.history
    keep(rebuilt, &trial)
    trial.rules.whots = given.rules.whots
    keep(rebuilt, &trial)
