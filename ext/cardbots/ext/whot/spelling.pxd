# Whot's cards and suits as text: one spelling to write, and many to read.
#
# Every Whot reads as FIRST_WHOT.

from cardbots.ext.base.bits cimport Set, lowest
from cardbots.ext.base.fault cimport NO_INDEX, Fault, refuse_text
from cardbots.ext.base.given cimport ABSENT, UNREADABLE
from cardbots.ext.base.spelling cimport (
    NAME_BYTES,
    is_digit,
    is_word,
    shared_start,
    squeeze,
    write_number,
    write_text,
)
from cardbots.ext.whot.pack cimport (
    FIRST_WHOT,
    WHOT_NUMBER_OF,
    WHOT_SUIT_OF,
    WHOT_SUITS,
    WHOT_WITH_NUMBER,
    WHOT_WITH_SUIT,
)

cdef enum:
    HIGHEST_NUMBER = 14


cdef inline const char* whot_suit_name(int suit) noexcept nogil:
    if suit == 0:
        return "circle"
    if suit == 1:
        return "triangle"
    if suit == 2:
        return "cross"
    if suit == 3:
        return "square"
    return "star"


cdef inline char* whot_write_card(char* end, int card) noexcept nogil:
    if card >= FIRST_WHOT:
        return write_text(end, "whot")
    end = write_text(end, whot_suit_name(WHOT_SUIT_OF[card]))
    return write_number(write_text(end, "-"), WHOT_NUMBER_OF[card])


cdef inline int suit_spelt(const char* word, int length) noexcept nogil:
    """By its name, in the plural or not."""
    cdef const char* name
    cdef const char* plural = "es"
    cdef int suit, size
    for suit in range(WHOT_SUITS):
        name = whot_suit_name(suit)
        size = shared_start(word, length, name)
        if name[size]:
            continue
        if size == length or is_word(word + size, length - size, plural + (name[size - 1] != c"s")):
            return suit
    return UNREADABLE


cdef inline int whot_read_suit(const char* text, size_t length) noexcept nogil:
    cdef char word[NAME_BYTES]
    return suit_spelt(word, squeeze(text, length, word))


cdef inline int whot_read_card(const char* text, size_t length) noexcept nogil:
    cdef char word[NAME_BYTES]
    cdef int letters = squeeze(text, length, word)
    if letters <= 2:
        return UNREADABLE
    cdef bint is_number_first = is_digit(word[0])
    cdef const char* ends = word + (0 if is_number_first else letters - 2)
    cdef int digits = is_digit(ends[0]) + is_digit(ends[1])
    cdef const char* figures = word + (0 if is_number_first else letters - digits)
    cdef const char* name = word + digits * is_number_first
    if is_word(name, letters - digits, "whot"):
        return FIRST_WHOT if not digits or is_word(figures, digits, "20") else UNREADABLE

    cdef int suit = suit_spelt(name, letters - digits)
    if suit == UNREADABLE or not digits or not c"1" <= figures[0] <= c"9":
        return UNREADABLE
    cdef int number = figures[0] - c"0"
    if digits == 2:
        number = 10 * number + figures[1] - c"0"
    cdef Set card = WHOT_WITH_NUMBER[number] if number <= HIGHEST_NUMBER else 0
    card &= WHOT_WITH_SUIT[suit]
    return lowest(card) if card else UNREADABLE


cdef inline bint check_card(Fault* fault, const char* field, int index, int card) noexcept nogil:
    if card == ABSENT:
        return refuse_text(fault, field, index, "whot-card-missing")
    return 0 <= card <= FIRST_WHOT or refuse_text(fault, field, index, "not-a-whot-card")


cdef inline bint check_suit(Fault* fault, const char* field, int suit) noexcept nogil:
    return 0 <= suit < WHOT_SUITS or refuse_text(fault, field, NO_INDEX, "not-a-whot-suit")
