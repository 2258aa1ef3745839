# The checks that a view's own round shares with its earlier ones: the trump, bids and plays.

from cardbots.ext.base.bits cimport Set, bit, has, lowest
from cardbots.ext.base.fault cimport NO_INDEX, Fault, in_range, naming, refuse, refuse_at
from cardbots.ext.base.given cimport ABSENT, Entries, Entry
from cardbots.ext.whist.given cimport EarlierRound
from cardbots.ext.whist.options cimport whist_ordered_trump
from cardbots.ext.whist.rules cimport (
    WHIST_SEATS,
    Whist,
    WhistRules,
    whist_dealer,
    whist_legal,
    whist_play,
    whist_start,
    whist_suit,
    whist_turns_up_a_card,
)
from cardbots.ext.whist.spelling cimport check_card, check_suit, whist_suit_name, whist_write_rank

cdef enum:
    NO_SUIT = -1


cdef struct Replay:
    const WhistRules* rules
    Whist* game
    Set unnamed  # The cards that the round may still name.
    Fault* fault


cdef inline bint take_card(
    Replay* replay, const char* field, int index, int card, int seat
) noexcept nogil:
    """A card of this seat, which a round may name only once."""
    cdef Fault* fault = replay.fault
    if not check_card(fault, field, index, card):
        return False
    if has(replay.game.dealers_card, card) and seat != whist_dealer(replay.game):
        return refuse_at(fault, field, index, "dealers-card", whist_dealer(replay.game))
    if has(replay.unnamed, card):
        replay.unnamed ^= bit(card)
        return True
    if has(replay.rules.pack, card):
        return refuse_at(fault, field, index, "card-twice")
    refuse_at(fault, field, index, "not-in-deck")
    whist_write_rank(fault.words[0], lowest(replay.rules.pack))
    return False


cdef inline bint check_round_number(Replay* replay, int number, int size) noexcept nogil:
    if not in_range(replay.fault, "round", number, 1, replay.rules.round_count):
        return False
    cdef int dealt = replay.rules.round_sizes[number - 1]
    return dealt == size or refuse(replay.fault, "round", "round-size", number, dealt, size)


cdef inline bint trump_without_a_card(
    Replay* replay, const EarlierRound* given, int number, int* suit
) noexcept nogil:
    cdef Fault* fault = replay.fault
    cdef const char* field = "trumpCard"
    if given.trump_card == ABSENT:
        field = "trumpSuit"
    if has(replay.rules.no_trump_sizes, given.cards_per_player):
        return suit[0] == NO_SUIT or refuse(fault, field, "size-has-no-trump")
    if not replay.rules.trump_order:
        return suit[0] == NO_SUIT or refuse(fault, field, "whole-deck-has-no-trump")
    if given.trump_card != ABSENT:
        return refuse(fault, field, "nothing-turned-up")
    if number == ABSENT:
        return True
    if not check_round_number(replay, number, given.cards_per_player):
        return False
    cdef int ordered = whist_ordered_trump(replay.rules, number - 1)
    if suit[0] not in (NO_SUIT, ordered):
        refuse(fault, field, "trump-out-of-order", number)
        if ordered == NO_SUIT:
            return naming(fault, "no trump")
        return naming(fault, whist_suit_name(ordered))
    suit[0] = ordered
    return True


cdef inline bint start_round(Replay* replay, const EarlierRound* given, int number) noexcept nogil:
    """`number` is the round's, from 1, or ABSENT."""
    cdef const WhistRules* rules = replay.rules
    cdef Fault* fault = replay.fault
    cdef int size = given.cards_per_player
    cdef int suit = NO_SUIT
    cdef Set turned_up = 0
    if not (
        in_range(fault, "starter", given.starter, 0, rules.players - 1)
        and in_range(fault, "cardsPerPlayer", size, 1, rules.largest_hand)
    ):
        return False
    replay.unnamed, replay.game.dealers_card = rules.pack, 0
    if given.trump_suit != ABSENT:
        if not check_suit(fault, "trumpSuit", given.trump_suit):
            return False
        suit = given.trump_suit
    if given.trump_card != ABSENT:
        if not take_card(replay, "trumpCard", NO_INDEX, given.trump_card, 0):
            return False
        if suit not in (NO_SUIT, given.trump_card >> 4):
            return refuse(fault, "trumpSuit", "two-trumps")
        suit, turned_up = given.trump_card >> 4, bit(given.trump_card)
    if not whist_turns_up_a_card(rules, size):
        if not trump_without_a_card(replay, given, number, &suit):
            return False
    elif suit == NO_SUIT:
        return refuse(fault, "trumpCard", "trump-missing", size)
    cdef Set trumps = 0 if suit == NO_SUIT else whist_suit(suit)
    whist_start(replay.game, rules, size, given.starter, trumps, turned_up)
    replay.unnamed |= replay.game.dealers_card  # It may be named once more, as the dealer's.
    return True


cdef inline bint check_bids(Replay* replay, Entries bids) noexcept nogil:
    """Each by itself."""
    cdef Fault* fault = replay.fault
    cdef Set seats = 0
    cdef Entry bid
    cdef int index
    for index in range(bids.count):
        bid = bids.at[index]
        if not in_range(fault, "bids[].seat", bid.seat, 0, replay.rules.players - 1, index):
            return False
        if has(seats, bid.seat):
            return refuse_at(fault, "bids[].seat", index, "bid-twice", bid.seat)
        if not in_range(fault, "bids[].bid", bid.value, 0, replay.game.size, index):
            return False
        seats |= bit(bid.seat)
    return True


cdef inline bint replay_bids(Replay* replay, Entries bids) noexcept nogil:
    """Once they have been checked. They may be listed in any order."""
    cdef Whist* game = replay.game
    cdef int places[WHIST_SEATS]
    cdef Set seats = 0
    cdef int index, bid
    for index in range(bids.count):
        places[bids.at[index].seat] = index
        seats |= bit(bids.at[index].seat)
    while seats:
        if not has(seats, game.to_move):
            return refuse(replay.fault, "bids", "bid-out-of-turn", lowest(seats), game.to_move)
        seats ^= bit(game.to_move)
        index = places[game.to_move]
        bid = bids.at[index].value
        if not has(whist_legal(game), bid):
            return refuse_at(replay.fault, "bids[].bid", index, "hook", bid, game.size)
        whist_play(game, bid)
    return True


cdef inline bint take_plays(Replay* replay, Entries plays) noexcept nogil:
    cdef int index
    for index in range(plays.count):
        if not take_card(
            replay, "plays[].card", index, plays.at[index].value, plays.at[index].seat
        ):
            return False
    return True


cdef inline bint check_play(Replay* replay, Entry play, int index) noexcept nogil:
    """By what every seat can see."""
    cdef const Whist* game = replay.game
    cdef Fault* fault = replay.fault
    if play.seat != game.to_move:
        if in_range(fault, "plays[].seat", play.seat, 0, replay.rules.players - 1, index):
            refuse_at(fault, "plays[].seat", index, "play-out-of-turn", game.to_move, play.seat)
        return False
    if has(game.lacks[play.seat], play.value):
        refuse_at(fault, "plays[].card", index, "plays-lacked-suit", play.seat)
        return naming(fault, whist_suit_name(play.value >> 4))
    return True
