# The last resort for a lenient Whist view: a possible one, made from the little that any table
# shows, and then given back all else that fits.

from libc.stdint cimport uintptr_t

from cardbots.ext.base.bits cimport Set, bit, count, has, lowest, pop_lowest
from cardbots.ext.base.fault cimport MOST_SCORE, NO_INDEX, Fault, refuse
from cardbots.ext.base.given cimport (
    ABSENT,
    Entries,
    Entry,
    GivenMoves,
    Numbers,
    cards_to_keep,
    lists_a_card,
    nearest,
)
from cardbots.ext.base.options cimport OptionList, Refusal
from cardbots.ext.whist.checking cimport whist_check_view
from cardbots.ext.whist.given cimport EarlierRounds, WhistView
from cardbots.ext.whist.options cimport whist_prepare_rules
from cardbots.ext.whist.rules cimport (
    BLIND,
    FULL_DECK,
    IN_TURN,
    MAX_TRICKS,
    OPEN,
    SECRET,
    WHIST_CARDS,
    WHIST_SEATS,
    WHIST_SUITS,
    WhistRules,
    whist_suit_of,
)
from cardbots.ext.whist.spelling cimport check_card, check_suit
from cardbots.ext.whist.view cimport Position

cdef enum:
    FEWEST_SEATS = 2


cdef struct Draft:
    WhistView view
    WhistRules rules


cdef struct Rebuilt:
    Draft draft
    const WhistView* given
    bint is_playing  # By the caller's list of moves.
    Set free  # The cards that are left to stand in for others.
    # What the draft points into.
    int trump  # A suit, or WHIST_SUITS.
    int hand[MAX_TRICKS]
    int tricks_won[WHIST_SEATS]
    Entry first_bids[WHIST_SEATS]
    Entry bids[WHIST_SEATS]
    Entry plays[WHIST_CARDS]


cdef inline bint check_phase(
    const Position* position, bint is_playing, Fault* fault
) noexcept nogil:
    if position.game.bids_left:
        return not is_playing or refuse(fault, "bids", "bidding-is-over")
    return is_playing or refuse(fault, "bids", "bidding-goes-on")


cdef inline int highest_seat(Entries entries, int seat) noexcept nogil:
    cdef int index
    for index in range(entries.count):
        seat = max(seat, entries.at[index].seat)
    return seat


cdef inline bint count_seats(
    const WhistView* view, bint is_playing, int* players, Fault* fault
) noexcept nogil:
    """By what the view shows, whatever its rules say."""
    cdef int listed = view.tricks_won.count or view.scores.count or view.streaks.count
    cdef int last = highest_seat(view.visible_cards, max(view.seat, view.starter))
    last = nearest(highest_seat(view.bids, last), FEWEST_SEATS - 1, MOST_SCORE)
    players[0] = max(listed or is_playing * view.bids.count or view.rules.players, last + 1)
    if players[0] > WHIST_SEATS:
        return refuse(fault, "", "names-too-many-seats", players[0], WHIST_SEATS)
    return True


cdef inline bint whist_rebuild(
    const WhistView* given, GivenMoves allowed, Rebuilt* rebuilt, Fault* fault
) noexcept nogil:
    """Once the hand is known to hold each card listed. The draft has no earlier rounds."""
    rebuilt.given, rebuilt.is_playing = given, lists_a_card(allowed)
    if not (read_trump(given, &rebuilt.trump, fault) and loosen_rules(rebuilt, fault)):
        return False
    draft_hand(rebuilt, allowed)
    if rebuilt.is_playing:
        draft_tricks(rebuilt)
    else:
        draft_bids(rebuilt)
    give_back(rebuilt)
    return True


cdef inline bint keep(Rebuilt* rebuilt, Draft* trial) noexcept nogil:
    """If it is possible. Either way, `trial` is then the draft again."""
    cdef Position position
    cdef Refusal refusal
    cdef Fault fault
    trial.view.rules = &trial.rules
    cdef bint is_possible = (
        whist_prepare_rules(&trial.rules, &refusal)
        and whist_check_view(&trial.view, &position, &fault)
        and check_phase(&position, rebuilt.is_playing, &fault)
    )
    if is_possible:
        rebuilt.draft = trial[0]
        rebuilt.draft.view.rules = &rebuilt.draft.rules
    trial[0] = rebuilt.draft
    return is_possible


cdef inline bint read_trump(const WhistView* given, int* trump, Fault* fault) noexcept nogil:
    if given.trump_card != ABSENT:
        trump[0] = given.trump_card >> 4
        return check_card(fault, "trumpCard", NO_INDEX, given.trump_card)
    trump[0] = WHIST_SUITS if given.trump_suit == ABSENT else given.trump_suit
    return given.trump_suit == ABSENT or check_suit(fault, "trumpSuit", given.trump_suit)


cdef inline bint loosen_rules(Rebuilt* rebuilt, Fault* fault) noexcept nogil:
    cdef const WhistView* given = rebuilt.given
    cdef WhistRules* rules = &rebuilt.draft.rules
    cdef Refusal refusal
    cdef Set dealt = 0
    cdef int index
    rules[0] = given.rules[0]
    if not count_seats(given, rebuilt.is_playing, &rules.players, fault):
        return False
    for index in range(given.hand.count):
        dealt |= bit(given.hand.at[index])
    for index in range(given.plays.count):
        if not check_card(fault, "plays[].card", index, given.plays.at[index].value):
            return False
        dealt |= bit(given.plays.at[index].value)
    for index in range(given.visible_cards.count):
        if check_card(fault, "", index, given.visible_cards.at[index].value):
            dealt |= bit(given.visible_cards.at[index].value)

    if rules.players != given.rules.players:
        rules.lists.round_sizes.count, rules.deck = 0, FULL_DECK
    if dealt & ~rules.pack or max(given.cards_per_player, given.hand.count) > rules.largest_hand:
        rules.deck = FULL_DECK
    rules.bidding, rules.hook = IN_TURN, False
    rules.one_card_rounds = OPEN if given.hand.count else BLIND
    rules.lists.no_trump_sizes.count = 0
    rules.lists.trump_order = OptionList(<uintptr_t>&rebuilt.trump, 1)
    whist_prepare_rules(rules, &refusal)
    return True


cdef inline int stand_in(Rebuilt* rebuilt, int card) noexcept nogil:
    """The card, or if it is taken already, the free one most like it."""
    cdef Set cards = rebuilt.free & whist_suit_of(card) or rebuilt.free
    cdef int best = lowest(cards)
    cdef int other
    while cards:
        other = pop_lowest(&cards)
        if abs(other - card) < abs(best - card):
            best = other
    rebuilt.free ^= bit(best)
    return best


cdef inline void draft_hand(Rebuilt* rebuilt, GivenMoves allowed) noexcept nogil:
    """A round of as many cards as are held. A bid with no hand is made on a middling one."""
    cdef const WhistView* given = rebuilt.given
    cdef const WhistRules* rules = &rebuilt.draft.rules
    cdef int held = cards_to_keep(given.hand, allowed, rebuilt.hand, rules.largest_hand)
    cdef int size = held or nearest(given.cards_per_player, 1, rules.largest_hand)
    cdef int seat = nearest(given.seat, 0, rules.players - 1)
    cdef int index, place
    rebuilt.free = rules.pack
    for index in range(held):
        rebuilt.hand[index] = stand_in(rebuilt, rebuilt.hand[index])
    if not held and size > 1:  # One card is simply bid blind.
        held = size
        for index in range(size):
            place = (2 * index + 1) * count(rules.pack) // (2 * size)
            rebuilt.hand[index] = 16 * (place % 4) + lowest(rules.pack) + place // 4
    rebuilt.draft.view = WhistView(
        rules=rules,
        seat=seat,
        starter=seat,
        cards_per_player=size,
        trump_card=ABSENT,
        trump_suit=ABSENT if rebuilt.trump == WHIST_SUITS else rebuilt.trump,
        round=ABSENT,
        hand=Numbers(&rebuilt.hand[0], held),
        tricks_won=Numbers(NULL, 0),
        scores=Numbers(NULL, 0),
        streaks=Numbers(NULL, 0),
        bids=Entries(&rebuilt.first_bids[0], 0),
        plays=Entries(NULL, 0),
        visible_cards=Entries(NULL, 0),
        earlier_rounds=EarlierRounds(NULL, 0),
    )


cdef inline int seats_back(const WhistView* view, int steps) noexcept nogil:
    cdef int players = view.rules.players
    return (view.seat + players - steps % players) % players


cdef inline void draft_bids(Rebuilt* rebuilt) noexcept nogil:
    """The others' bids are taken to have come just before ours, unless they can stand as sent."""
    cdef const WhistView* given = rebuilt.given
    cdef WhistView* view = &rebuilt.draft.view
    cdef int index, bid
    for index in range(given.bids.count):
        if given.bids.at[index].seat != view.seat and view.bids.count < view.rules.players - 1:
            bid = nearest(given.bids.at[index].value, 0, view.cards_per_player)
            rebuilt.first_bids[view.bids.count].value = bid
            view.bids.count += 1
    view.starter = seats_back(view, view.bids.count)
    for index in range(view.bids.count):
        rebuilt.first_bids[index].seat = (view.starter + index) % view.rules.players

    cdef Draft trial = rebuilt.draft
    for index in range(2):
        trial.view.starter, trial.view.bids = given.starter, given.bids
        trial.rules.bidding = SECRET if index else given.rules.bidding
        if keep(rebuilt, &trial):
            break
    trial.rules.hook = given.rules.hook
    keep(rebuilt, &trial)


cdef inline int trick_winner(const Rebuilt* rebuilt, int start) noexcept nogil:
    """Of equal cards, the next leader's won."""
    cdef Entries plays = rebuilt.given.plays
    cdef int end = start + rebuilt.draft.rules.players
    cdef int leader = plays.at[end].seat if end < plays.count else rebuilt.given.seat
    cdef int best = 0
    cdef int winner = 0
    cdef int index, card, strength
    for index in range(start, end):
        card = plays.at[index].value
        strength = 2 * (card >> 4 == rebuilt.trump) + (card >> 4 == plays.at[start].value >> 4)
        strength = (strength << 6 | card) << 1 | (plays.at[index].seat == leader)
        if strength >= best:
            best, winner = strength, plays.at[index].seat
    return nearest(winner, 0, rebuilt.draft.rules.players - 1)


cdef inline void count_tricks(const Rebuilt* rebuilt, int* won) noexcept nogil:
    """As the view gives them, or else by its plays."""
    cdef const WhistView* given = rebuilt.given
    cdef int players = rebuilt.draft.rules.players
    cdef bint is_given = given.tricks_won.count == players
    cdef int seat, trick
    for seat in range(players):
        won[seat] = nearest(given.tricks_won.at[seat], 0, MAX_TRICKS) if is_given else 0
    for trick in range(0 if is_given else min(given.plays.count // players, <int>MAX_TRICKS)):
        won[trick_winner(rebuilt, trick * players)] += 1


cdef inline Entries bids_less(
    const Rebuilt* rebuilt, const int* tricks, int most, Entry* bids
) noexcept nogil:
    cdef int players = rebuilt.draft.rules.players
    cdef Entry bid
    cdef int seat, index
    for seat in range(players):
        bids[seat] = Entry(seat, 0)
    for index in range(rebuilt.given.bids.count):
        bid = rebuilt.given.bids.at[index]
        if 0 <= bid.seat < players:
            bid.value = nearest(bid.value, 0, MAX_TRICKS) - tricks[bid.seat]
            bids[bid.seat].value = nearest(bid.value, 0, most)
    return Entries(bids, players)


cdef inline int fit_tricks(Rebuilt* rebuilt, int* won) noexcept nogil:
    """Move to `tricks_won` as many as a round has room for. Returns how many."""
    cdef int room = rebuilt.draft.rules.largest_hand - rebuilt.draft.view.hand.count
    cdef int* kept = rebuilt.tricks_won
    cdef int total = 0
    cdef int seat, most
    for seat in range(rebuilt.draft.rules.players):
        kept[seat], total, won[seat] = won[seat], total + won[seat], 0
    while total > room:
        most = 0
        for seat in range(rebuilt.draft.rules.players):
            most = seat if kept[seat] > kept[most] else most
        kept[most], won[most], total = kept[most] - 1, won[most] + 1, total - 1
    return total


cdef inline int played_stand_in(Rebuilt* rebuilt, int card, Set hand) noexcept nogil:
    """The first of two equal cards wins, so one that is held too gets a higher stand-in."""
    cdef Set higher = rebuilt.free & whist_suit_of(card) & -bit(card + 1)
    return stand_in(rebuilt, lowest(higher) if has(hand, card) and higher else card)


cdef inline void draft_tricks(Rebuilt* rebuilt) noexcept nogil:
    """The tricks won and the one on the table, with as many earlier plays as can stand.

    Tricks that cannot stand come off the bids instead.
    """
    cdef const WhistView* given = rebuilt.given
    cdef WhistView* view = &rebuilt.draft.view
    cdef int players = view.rules.players
    cdef int won[WHIST_SEATS]
    count_tricks(rebuilt, won)
    view.bids = bids_less(rebuilt, won, view.hand.count, rebuilt.first_bids)

    cdef int finished = fit_tricks(rebuilt, won)
    cdef int on_table = given.plays.count % players
    cdef int listed = min(given.plays.count // players, finished) * players + on_table
    cdef int leader = seats_back(view, on_table)
    cdef Set hand = view.rules.pack ^ rebuilt.free
    cdef Entry* trick = rebuilt.plays + listed - on_table
    cdef int index
    for index in range(listed):
        rebuilt.plays[index] = given.plays.at[given.plays.count - listed + index]
    for index in range(on_table):
        trick[index].seat = (leader + index) % players
        trick[index].value = played_stand_in(rebuilt, trick[index].value, hand)

    cdef Draft trial = rebuilt.draft
    cdef bint is_kept = False
    while listed >= 0 and not is_kept:
        trial.view.cards_per_player = view.hand.count + finished
        trial.view.bids = bids_less(rebuilt, won, trial.view.cards_per_player, rebuilt.bids)
        trial.view.tricks_won = Numbers(&rebuilt.tricks_won[0], players)
        trial.view.starter = nearest(given.starter, 0, players - 1) if finished else leader
        trial.view.plays = Entries(trick + on_table - listed, listed)
        is_kept = keep(rebuilt, &trial)
        listed -= players
    if not is_kept:  # At this table the winner of a trick may not lead the next.
        trial.view.starter, trial.view.plays = leader, Entries(trick, on_table)
        keep(rebuilt, &trial)
    trial.rules.bidding = given.rules.bidding
    keep(rebuilt, &trial)


cdef inline void give_back(Rebuilt* rebuilt) noexcept nogil:
    cdef const WhistView* given = rebuilt.given
    cdef Draft trial = rebuilt.draft
    cdef int attempt
    for attempt in range(2):
        trial.rules.lists.trump_order = given.rules.lists.trump_order
        trial.rules.lists.no_trump_sizes = given.rules.lists.no_trump_sizes
        trial.view.trump_card = ABSENT if attempt else given.trump_card
        if keep(rebuilt, &trial):
            break
    trial.rules.one_card_rounds = given.rules.one_card_rounds
    trial.view.visible_cards = given.visible_cards
    keep(rebuilt, &trial)
    trial.view.scores = given.scores
    keep(rebuilt, &trial)
    trial.view.streaks = given.streaks
    keep(rebuilt, &trial)
    trial.view.round = given.round
    keep(rebuilt, &trial)
