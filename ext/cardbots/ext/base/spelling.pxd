# Reading and writing short names, for each game's spelling.pxd. Text is UTF-8.

from libc.stdint cimport uint8_t

cdef enum:
    NAME_BYTES = 24  # Room for any name, and its closing zero.


cdef inline bint is_digit(char letter) noexcept nogil:
    return c"0" <= letter <= c"9"


cdef inline int gap_length(const uint8_t* text, size_t length) noexcept nogil:
    """The bytes of a leading space of any kind, hyphen or underscore, or 0."""
    cdef int point = text[0]
    if point < 0x80:
        return point in (c"-", c"_") or 0x09 <= point <= 0x0D or 0x1C <= point <= 0x20
    if point == 0xC2 and length >= 2:
        return 2 * (text[1] in (0x85, 0xA0))
    if point >> 4 != 0xE or length < 3:
        return 0
    point = (point & 0x0F) << 12 | (text[1] & 0x3F) << 6 | text[2] & 0x3F
    if 0x2000 <= point <= 0x200A or point in (0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000):
        return 3
    return 3 * (point == 0xFE0F)  # It makes a suit an emoji.


cdef inline int squeeze(const char* text, size_t length, char* word) noexcept nogil:
    """Copy in lower case and without gaps. Returns the length, or 0 for what can be no name."""
    cdef const char* end = text + length
    cdef bint follows_gap = False
    cdef int size = 0
    cdef int gap
    while text < end:
        gap = gap_length(<const uint8_t*>text, end - text)
        if not gap:
            if size == NAME_BYTES:
                return 0
            if follows_gap and size and is_digit(word[size - 1]) and is_digit(text[0]):
                return 0  # "circle-1-4" is not "circle-14".
            word[size] = text[0] | 0x20 if c"A" <= text[0] <= c"Z" else text[0]
            size += 1
        follows_gap = gap != 0
        text += gap or 1
    return size


cdef inline int shared_start(const char* word, int length, const char* name) noexcept nogil:
    cdef int size = 0
    while size < length and name[size] and word[size] == name[size]:
        size += 1
    return size


cdef inline bint is_word(const char* word, int length, const char* name) noexcept nogil:
    return shared_start(word, length, name) == length and not name[length]


cdef inline char* write_text(char* end, const char* text) noexcept nogil:
    """Returns the new end, where a zero stands. Likewise the next."""
    while text[0]:
        end[0] = text[0]
        end += 1
        text += 1
    end[0] = 0
    return end


cdef inline char* write_number(char* end, unsigned int number) noexcept nogil:
    if number >= 10:
        end = write_number(end, number // 10)
    end[0], end[1] = c"0" + number % 10, 0
    return end + 1
