"""Whist's messages, as the core reads them."""

from libc.string cimport strcmp

from call cimport text_of
from messages cimport (
    BidMessageList,
    EarlierRoundMessage,
    EarlierRoundMessageList,
    PlayMessageList,
    VisibleCardMessageList,
    WhistViewMessage,
)
from messages cimport WhistRulesMessage as RulesMessage
from messages cimport WhistRulesSchema as RULES_SCHEMA  # no-cython-lint

from cardbots.ext.base.given cimport Entries, Entry
from cardbots.ext.whist.enumeration cimport enumerate_moves  # no-cython-lint
from cardbots.ext.whist.given cimport EarlierRound, EarlierRounds
from cardbots.ext.whist.options cimport whist_prepare_rules as prepare_rules  # no-cython-lint
from cardbots.ext.whist.options cimport whist_sheets_size, whist_write_sheets
from cardbots.ext.whist.request cimport (
    Reading,
    View,
    draw_count_of,
    hand_index_of,
    read_request,
    reply_of,
)
from cardbots.ext.whist.rules cimport WHIST_SUITS
from cardbots.ext.whist.rules cimport WhistRules as Rules
from cardbots.ext.whist.spelling cimport whist_read_card as read_card  # no-cython-lint
from cardbots.ext.whist.spelling cimport whist_read_suit as read_suit  # no-cython-lint
from cardbots.ext.whist.spelling cimport whist_suit_name as suit_name  # no-cython-lint
from cardbots.ext.whist.spelling cimport whist_write_card as write_card  # no-cython-lint
from cardbots.ext.whist.board cimport *
from cardbots.ext.whist.choice cimport *

include "cardbots/ext/search/decide.pxi"
include "answer.pxi"
include "whist_tables.pxi"

ctypedef fused CardList:
    PlayMessageList
    VisibleCardMessageList


cdef bint read_trump(
    Call* call,
    const char* option,
    int index,
    Text text,
    const char* choices,
    const char* other_names,
    int* out,
) noexcept nogil:
    out[0] = WHIST_SUITS if place_among(other_names, text) >= 0 else suit_in(text)
    return out[0] >= 0 or read_choice(call, option, index, text, choices, out)


cdef bint widen(RulesMessage* given, const char* option) noexcept nogil:
    """If the deck may be what is too small, take the full one."""
    if strcmp(option, "deck") and strcmp(option, "roundSizes"):
        return False
    if place_among("full", given.deck) == 0:
        return False
    given.deck = text_of("full")
    return True


cdef Entries bids_in(Call* call, BidMessageList given) noexcept nogil:
    cdef Entry* entries = <Entry*>allocate(call, given.count * sizeof(Entry))
    cdef int index
    for index in range(given.count if entries else 0):
        entries[index] = Entry(given.at[index].seat, given.at[index].bid)
    return Entries(entries, given.count)


cdef Entries plays_in(Call* call, CardList given) noexcept nogil:
    cdef Entry* entries = <Entry*>allocate(call, given.count * sizeof(Entry))
    cdef int index
    for index in range(given.count if entries else 0):
        entries[index] = Entry(given.at[index].seat, listed_card(given.at[index].card))
    return Entries(entries, given.count)


cdef EarlierRounds rounds_in(Call* call, EarlierRoundMessageList given) noexcept nogil:
    cdef EarlierRound* rounds = <EarlierRound*>allocate(call, given.count * sizeof(EarlierRound))
    cdef const EarlierRoundMessage* earlier
    cdef int index
    for index in range(given.count if rounds else 0):
        earlier = &given.at[index]
        rounds[index] = EarlierRound(
            starter=earlier.starter,
            cards_per_player=earlier.cards_per_player,
            trump_card=card_in(earlier.trump_card),
            trump_suit=suit_in(earlier.trump_suit),
            bids=bids_in(call, earlier.bids),
            plays=plays_in(call, earlier.plays),
        )
    return EarlierRounds(rounds, given.count)


cdef bint read_view(Call* call, const GetMoveRequestMessage* request, View* view) noexcept nogil:
    cdef const WhistViewMessage* given = request.whist
    cdef Rules* rules = <Rules*>allocate(call, sizeof(Rules))
    if not rules or not read_rules(call, given.rules, request.lenient, rules):
        return False
    cdef void* sheets = allocate(call, whist_sheets_size(rules.largest_hand))
    if not sheets:
        return False
    whist_write_sheets(rules, sheets)
    view[0] = View(
        rules=rules,
        seat=given.seat,
        starter=given.starter,
        cards_per_player=given.cards_per_player,
        trump_card=card_in(given.trump_card),
        trump_suit=suit_in(given.trump_suit),
        round=given.round,
        hand=cards_in(call, given.hand),
        tricks_won=numbers_in(given.tricks_won),
        scores=numbers_in(given.scores),
        streaks=numbers_in(given.streaks),
        bids=bids_in(call, given.bids),
        plays=plays_in(call, given.plays),
        visible_cards=plays_in(call, given.visible_cards),
        earlier_rounds=rounds_in(call, given.earlier_rounds),
    )
    return True
