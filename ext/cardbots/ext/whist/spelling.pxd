# Whist's cards and suits as text: one spelling to write, and many to read.

from libc.stdint cimport uint8_t

from cardbots.ext.base.fault cimport NO_INDEX, Fault, refuse_text
from cardbots.ext.base.given cimport ABSENT, UNREADABLE
from cardbots.ext.base.spelling cimport NAME_BYTES, is_word, shared_start, squeeze, write_text
from cardbots.ext.whist.rules cimport WHIST_RANKS, WHIST_SUITS

cdef enum:
    TEN = 8


cdef inline const char* whist_suit_name(int suit) noexcept nogil:
    if suit == 0:
        return "clubs"
    if suit == 1:
        return "diamonds"
    if suit == 2:
        return "hearts"
    return "spades"


cdef inline char rank_letter(int rank) noexcept nogil:
    return (<const char*>"23456789TJQKA")[rank]


cdef inline char* whist_write_rank(char* end, int rank) noexcept nogil:
    if rank == TEN:
        return write_text(end, "10")
    end[0], end[1] = rank_letter(rank), 0
    return end + 1


cdef inline char* whist_write_card(char* end, int card) noexcept nogil:
    end = whist_write_rank(end, card & 15)
    end[0], end[1] = whist_suit_name(card >> 4)[0] & ~0x20, 0
    return end + 1


cdef inline int suit_spelt(const char* word, int length) noexcept nogil:
    """By its name, in the plural or not, its initial, or its symbol in black or white."""
    cdef const uint8_t* symbol = <const uint8_t*>word
    cdef const char* name
    cdef int suit
    if length == 3 and symbol[0] == 0xE2 and symbol[1] == 0x99 and symbol[2] >> 3 == 0xA0 >> 3:
        return 3 - (symbol[2] & 3)
    for suit in range(WHIST_SUITS if length else 0):
        name = whist_suit_name(suit)
        if shared_start(word, length, name) == length:
            if length == 1 or not name[length] or not name[length + 1]:
                return suit
    return UNREADABLE


cdef inline int rank_spelt(const char* word, int length) noexcept nogil:
    cdef int rank
    if length != 1:
        return TEN if is_word(word, length, "10") else UNREADABLE
    for rank in range(WHIST_RANKS):
        if word[0] == rank_letter(rank) | 0x20:
            return rank
    return UNREADABLE


cdef inline int card_spelt(const char* word, int length, int rank_at, int size) noexcept nogil:
    """If its rank is the `size` letters at one end."""
    cdef int rank = rank_spelt(word + rank_at, size)
    if rank == UNREADABLE:
        return UNREADABLE
    cdef int suit = suit_spelt(word if rank_at else word + size, length - size)
    return UNREADABLE if suit == UNREADABLE else 16 * suit + rank


cdef inline int whist_read_suit(const char* text, size_t length) noexcept nogil:
    cdef char word[NAME_BYTES]
    return suit_spelt(word, squeeze(text, length, word))


cdef inline int whist_read_card(const char* text, size_t length) noexcept nogil:
    cdef char word[NAME_BYTES]
    cdef int letters = squeeze(text, length, word)
    cdef int card = UNREADABLE
    cdef int size
    for size in range(1, min(letters, 3)):
        if card == UNREADABLE:
            card = card_spelt(word, letters, 0, size)
        if card == UNREADABLE:
            card = card_spelt(word, letters, letters - size, size)
    return card


cdef inline bint check_card(Fault* fault, const char* field, int index, int card) noexcept nogil:
    if card == ABSENT:
        return refuse_text(fault, field, index, "whist-card-missing")
    if 0 <= card < 16 * WHIST_SUITS and card & 15 < WHIST_RANKS:
        return True
    return refuse_text(fault, field, index, "not-a-whist-card")


cdef inline bint check_suit(Fault* fault, const char* field, int suit) noexcept nogil:
    return 0 <= suit < WHIST_SUITS or refuse_text(fault, field, NO_INDEX, "not-a-whist-suit")
