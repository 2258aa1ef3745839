# The names of options and of their choices, in which letter case and gaps mean nothing.

from libc.stdint cimport uint8_t

from cardbots.ext.base.spelling cimport gap_length


cdef inline int next_letter(const char** text, const char* end) noexcept nogil:
    """The next byte that is no gap, in lower case, or -1 at the end."""
    cdef int gap, letter
    while text[0] < end:
        gap = gap_length(<const uint8_t*>text[0], end - text[0])
        letter = <uint8_t>text[0][0]
        text[0] += gap or 1
        if not gap:
            return letter | 0x20 if c"A" <= letter <= c"Z" else letter
    return -1


cdef inline bint is_same_name(
    const char* one, const char* one_end, const char* other, const char* other_end
) noexcept nogil:
    cdef int letter = 0
    while letter >= 0:
        letter = next_letter(&one, one_end)
        if letter != next_letter(&other, other_end):
            return False
    return True
