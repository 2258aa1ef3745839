"""Names as people type them, for Python."""


def plain(text):
    """Without letter case and gaps. What is not text gives None."""
    if not isinstance(text, str):
        return None
    cdef bytes encoded = text.encode(errors="replace")
    cdef const char* rest = encoded
    cdef const char* end = rest + len(encoded)
    cdef bytearray letters = bytearray()
    while (letter := next_letter(&rest, end)) >= 0:
        letters.append(letter)
    return letters.decode()
