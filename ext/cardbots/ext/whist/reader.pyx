"""Hands Python's Whist views and moves to the core, which checks them."""

from cardbots.ext.base.given cimport Entries, Entry
from cardbots.ext.base.options cimport OptionList, items_of
from cardbots.ext.whist.allowed cimport (
    check_listed_cards,
    codes_named,
    draw_count,
    hand_index,
    legal_in,
    obey,
    read_code,
    reply_to,
    restrict,
)
from cardbots.ext.whist.bindings cimport Rules, State
from cardbots.ext.whist.checking cimport whist_check_view
from cardbots.ext.whist.earlier cimport (
    check_earlier_count,
    check_earlier_round,
    read_earlier_rounds,
)
from cardbots.ext.whist.given cimport EarlierRound, EarlierRounds, WhistView
from cardbots.ext.whist.rebuilding cimport Rebuilt, check_phase, count_seats, whist_rebuild
from cardbots.ext.whist.rules cimport WHIST_SUITS, WhistRules, whist_suit
from cardbots.ext.whist.spelling cimport whist_read_card as read_card
from cardbots.ext.whist.spelling cimport whist_read_suit as read_suit
from cardbots.ext.whist.spelling cimport whist_suit_name as name_of_suit
from cardbots.ext.whist.spelling cimport whist_write_card as write_card
from cardbots.ext.whist.view cimport FinishedRound

include "../base/reader.pxi"

SUITS = WHIST_SUITS
CARDS = sum([whist_suit(suit) for suit in range(WHIST_SUITS)])


cdef Entries entries_of(values, Converter convert, list memory):
    cdef tuple items = tuple(values)
    cdef Entry* entries = <Entry*>room_for(len(items) * sizeof(Entry), memory)
    cdef int index
    for index in range(len(items)):
        entry = items[index]
        if isinstance(entry, tuple) and len(<tuple>entry) == 2:  # Unpacking a subclass is slow.
            seat, value = (<tuple>entry)[0], (<tuple>entry)[1]
        else:
            seat, value = entry
        entries[index] = Entry(number_of(seat), convert(value))
    return Entries(entries, len(items))


cdef EarlierRound round_of(given, list memory):
    return EarlierRound(
        number_of(given.starter),
        number_of(given.cards_per_player),
        card_of(given.trump_card),
        suit_of(given.trump_suit),
        entries_of(given.bids, number_of, memory),
        entries_of(given.plays, card_of, memory),
    )


cdef EarlierRounds rounds_of(values, list memory):
    cdef tuple items = tuple(values)
    cdef Fault fault
    require(check_earlier_count(len(items), &fault), &fault)
    cdef EarlierRound* rounds = <EarlierRound*>room_for(len(items) * sizeof(EarlierRound), memory)
    cdef int index
    for index in range(len(items)):
        rounds[index] = round_of(items[index], memory)
    return EarlierRounds(rounds, len(items))


cdef WhistView view_of(view, Rules rules, list memory):
    """Without its earlier rounds."""
    return WhistView(
        rules=&rules.rules,
        seat=number_of(view.seat),
        starter=number_of(view.starter),
        cards_per_player=number_of(view.cards_per_player),
        trump_card=card_of(view.trump_card),
        trump_suit=suit_of(view.trump_suit),
        round=number_of(view.round),
        hand=numbers_of(view.hand, card_of, memory),
        tricks_won=numbers_of(view.tricks_won or (), number_of, memory),
        scores=numbers_of(view.scores or (), number_of, memory),
        streaks=numbers_of(view.streaks or (), number_of, memory),
        bids=entries_of(view.bids, number_of, memory),
        plays=entries_of(view.plays, card_of, memory),
        visible_cards=entries_of(view.visible_cards or (), card_of, memory),
        earlier_rounds=EarlierRounds(NULL, 0),
    )


def checked(view, Rules rules not None, bint for_sample=False):
    cdef Fault fault
    cdef list memory = []
    cdef WhistView given = view_of(view, rules, memory)
    cdef State state = State.__new__(State)
    state.rules = rules
    require(whist_check_view(&given, &state.position, &fault, for_sample), &fault)
    if view.earlier_rounds:
        add_earlier_rounds(state, &given, view.earlier_rounds)
    return state


# A game gives the very same earlier rounds for a whole round, and checking them again would double
# the time of a quick agent's move. These are the last that were checked, and could not change.
cdef tuple last_checked = (None, None, None)


cdef add_earlier_rounds(State state, WhistView* given, rounds):
    global last_checked
    cdef State known
    last_rounds, last_number, known = last_checked
    if rounds is last_rounds and given.round == last_number and state.rules is known.rules:
        state.memory = known.memory
        state.position.earlier = known.position.earlier
        state.position.earlier_count = known.position.earlier_count
        return
    cdef Fault fault
    cdef list memory = []
    given.earlier_rounds, state.memory = rounds_of(rounds, memory), []
    cdef void* room = room_for(given.earlier_rounds.count * sizeof(FinishedRound), state.memory)
    require(read_earlier_rounds(given, &state.position, <FinishedRound*>room, NULL, &fault), &fault)
    try:
        hash(rounds)
    except TypeError:
        return
    last_checked = rounds, given.round, state


def is_sound_round(given, Rules rules not None):
    cdef Fault fault
    cdef FinishedRound finished
    cdef list memory = []
    cdef EarlierRound earlier = round_of(given, memory)
    return check_earlier_round(&rules.rules, &earlier, &finished, &fault)


def check_phase_of(State state not None, bint is_playing):
    cdef Fault fault
    require(check_phase(&state.position, is_playing, &fault), &fault)


def seats_shown(view, Rules rules not None, bint is_playing):
    cdef Fault fault
    cdef list memory = []
    cdef WhistView given = view_of(view, rules, memory)
    cdef int players = 0
    require(count_seats(&given, is_playing, &players, &fault), &fault)
    return players


cdef list pairs(Entries entries):
    return [(entries.at[index].seat, entries.at[index].value) for index in range(entries.count)]


cdef list option_list(OptionList listed):
    return as_list(Numbers(items_of(listed), listed.count))


def rebuilt(view, Rules rules not None, moves):
    cdef Fault fault
    cdef Rebuilt work
    cdef list memory = []
    cdef WhistView given = view_of(view, rules, memory)
    require(whist_rebuild(&given, moves_of(moves, memory), &work, &fault), &fault)
    cdef const WhistView* draft = &work.draft.view
    cdef const WhistRules* options = draft.rules
    return {
        "seat": draft.seat,
        "starter": draft.starter,
        "cards_per_player": draft.cards_per_player,
        "trump_card": card_name(draft.trump_card),
        "trump_suit": suit_name(draft.trump_suit),
        "round": if_given(draft.round),
        "hand": [card_name(card) for card in as_list(draft.hand)],
        "tricks_won": as_list(draft.tricks_won),
        "scores": as_list(draft.scores),
        "streaks": as_list(draft.streaks),
        "bids": pairs(draft.bids),
        "plays": [(seat, card_name(card)) for seat, card in pairs(draft.plays)],
        "visible_cards": view.visible_cards if draft.visible_cards.count else (),
        "earlier_rounds": (),
    }, {
        "players": options.players,
        "deck": options.deck,
        "bidding": options.bidding,
        "hook": options.hook,
        "one_card_rounds": options.one_card_rounds,
        "round_sizes": option_list(options.lists.round_sizes),
        "no_trump_sizes": option_list(options.lists.no_trump_sizes),
        "trump_order": option_list(options.lists.trump_order),
    }
