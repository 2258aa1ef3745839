# What each game's reader.pyx shares: Python's values as the core takes them, and lists of moves.
#
# A value of the wrong type becomes UNREADABLE, or raises where it should be a list or an entry.
# The game gives the functions of its spelling.pxd and allowed.pxd, by their plain names.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_Clear
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.limits cimport INT_MAX

from cardbots.ext.base.bits cimport Set, pop_lowest
from cardbots.ext.base.fault cimport Fault, Warnings
from cardbots.ext.base.given cimport (
    ABSENT,
    UNREADABLE,
    Choices,
    GivenMove,
    GivenMoves,
    Numbers,
)
from cardbots.ext.base.spelling cimport NAME_BYTES

from cardbots.ext.base import faults

cdef extern from "Python.h":
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* length)

ctypedef int (*Speller)(const char* text, size_t length) noexcept nogil
ctypedef int (*Converter)(object value) noexcept


cdef int number_of(value) noexcept:
    cdef int overflow
    if type(value) is not int:
        return ABSENT if value is None else UNREADABLE
    cdef long long number = PyLong_AsLongLongAndOverflow(value, &overflow)
    if overflow > 0 or number > INT_MAX:
        return INT_MAX
    return UNREADABLE if overflow or number < UNREADABLE else number


cdef inline int spelt(text, Speller read) noexcept:
    cdef Py_ssize_t length
    if not isinstance(text, str):
        return ABSENT if text is None else UNREADABLE
    cdef const char* letters = PyUnicode_AsUTF8AndSize(text, &length)
    if not letters:  # It holds half of a surrogate pair.
        PyErr_Clear()
        return UNREADABLE
    return read(letters, length)


cdef int card_of(text) noexcept:
    return spelt(text, read_card)


cdef int suit_of(text) noexcept:
    return spelt(text, read_suit)


def card_code(text):
    return card_of(text)


def suit_code(text):
    return suit_of(text)


cdef void* room_for(size_t size, list memory) except? NULL:
    """It lasts as long as `memory`."""
    if not size:
        return NULL
    block = PyBytes_FromStringAndSize(NULL, size)
    memory.append(block)
    return PyBytes_AS_STRING(block)


cdef Numbers numbers_of(values, Converter convert, list memory):
    cdef tuple items = tuple(values)
    cdef int* numbers = <int*>room_for(len(items) * sizeof(int), memory)
    cdef int index
    for index in range(len(items)):
        numbers[index] = convert(items[index])
    return Numbers(numbers, len(items))


cdef GivenMove move_of(move):
    """A `Move` is sure to be of one kind, so most of its fields need no look."""
    card = move.card
    if card is not None:
        return GivenMove(ABSENT, card_of(card), suit_of(move.call), False, False)
    if move.draw:
        return GivenMove(ABSENT, ABSENT, ABSENT, True, False)
    return GivenMove(number_of(move.bid), ABSENT, ABSENT, False, move.pass_)


cdef GivenMoves moves_of(moves, list memory):
    cdef tuple items = tuple(moves)
    cdef GivenMove* given = <GivenMove*>room_for(len(items) * sizeof(GivenMove), memory)
    cdef int index
    for index in range(len(items)):
        given[index] = move_of(items[index])
    return GivenMoves(given, len(items))


cdef object if_given(int value):
    return None if value == ABSENT else value


cdef list as_list(Numbers numbers):
    return [numbers.at[index] for index in range(numbers.count)]


cdef object told(Fault* fault):
    return faults.Fault(
        fault.code.decode(),
        fault.place.decode(),
        (fault.numbers[0], fault.numbers[1], fault.numbers[2]),
        (fault.words[0].decode(), fault.words[1].decode()),
        fault.remedy.decode() if fault.remedy else None,
    )


cdef int require(bint is_sound, Fault* fault) except -1:
    if not is_sound:
        raise faults.FaultError(told(fault))
    return 0


cpdef object card_name(int card):
    cdef char name[NAME_BYTES]
    if card == ABSENT:
        return None
    write_card(name, card)
    return name.decode()


cpdef object suit_name(int suit):
    return None if suit == ABSENT else name_of_suit(suit).decode()


cdef tuple chosen(State state, const Choices* choices, Warnings* warnings):
    cdef Set codes = choices.as_listed & choices.legal
    cdef GivenMove reply
    cdef int code, index
    replies = {}
    while codes:
        code = pop_lowest(&codes)
        reply = reply_to(&state.position, choices, code)
        replies[code] = {
            "bid": if_given(reply.bid),
            "card": card_name(reply.card),
            "call": suit_name(reply.call),
            "pass_": reply.passes,
        }
    return choices.legal, replies, [told(&warnings.first[index]) for index in range(warnings.count)]


def legal(State state not None):
    return legal_in(&state.position)


def code_of(move):
    cdef Fault fault
    cdef int code = 0
    require(read_code(move_of(move), &code, &fault), &fault)
    return code


def codes_of(State state not None, move):
    cdef Fault fault
    cdef Set codes = 0
    require(codes_named(&state.position, move_of(move), &codes, &fault), &fault)
    return codes


def restricted(State state not None, moves):
    cdef Fault fault
    cdef Choices choices
    cdef Warnings warnings
    cdef list memory = []
    warnings.count = 0
    require(restrict(&state.position, moves_of(moves, memory), &choices, &warnings, &fault), &fault)
    return chosen(state, &choices, &warnings)


def check_listed(str game, hand, moves):
    cdef Fault fault
    cdef list memory = []
    cdef Numbers cards = numbers_of(hand, card_of, memory)
    require(check_listed_cards(game.encode(), cards, moves_of(moves, memory), &fault), &fault)


def obeyed(State state not None, hand, moves):
    cdef Fault fault
    cdef Choices choices
    cdef Warnings warnings
    cdef list memory = []
    cdef Numbers cards = numbers_of(hand, number_of, memory)
    cdef GivenMoves allowed = moves_of(moves, memory)
    warnings.count = 0
    require(obey(&state.position, cards, allowed, &choices, &warnings, &fault), &fault)
    return chosen(state, &choices, &warnings)


def place_in_hand(State state not None, hand, int code):
    cdef list memory = []
    return if_given(hand_index(&state.position, numbers_of(hand, number_of, memory), code))


def cards_drawn(State state not None, int code):
    return if_given(draw_count(&state.position, code))
