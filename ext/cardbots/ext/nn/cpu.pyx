"""The builds of the kernels that were compiled, and the instruction sets that can run here."""

cdef extern from "nn/cpu.h":
    const char* CB_BUILDS

    ctypedef struct cb_sets:
        const char** names
        int count

    void cb_find_sets(cb_sets* sets)

COMPILED = frozenset(CB_BUILDS.decode().split("."))


def instruction_sets():
    cdef cb_sets sets
    sets.count = 0
    cb_find_sets(&sets)
    return frozenset([sets.names[index].decode() for index in range(sets.count)])
