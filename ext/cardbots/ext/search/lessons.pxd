# Who sits at a table in self-play, and the examples that it writes into the trainer's flat arrays.

from libc.stdint cimport int16_t, int32_t

from cardbots.ext.nn.network cimport MOVE_TRAITS, Features, Layers
from cardbots.ext.search.contract cimport SEATS


cdef struct Player:
    const Layers* policy  # NULL for the rules of thumb.
    int kind  # Of player, as the game tells them apart.
    float temperature
    bint learns  # Its choices become examples.


cdef struct Seating:
    const void* rules  # The game's.
    int size  # Of a deal, as the game counts it.
    const Player* players[SEATS]


cdef struct Inputs:
    # The active inputs of example i are active[starts[i] : starts[i + 1]].
    int32_t* active
    int32_t* starts
    int count
    int capacity


cdef struct PolicyLessons:
    # Each example is a position, with some of its moves and what each led to.
    Inputs inputs
    int32_t* owners
    int32_t* traits
    float* results
    float* weights
    int moves


cdef struct ValueLessons:
    Inputs inputs
    float* targets  # By output row; negative for an empty seat.


cdef inline bint is_full(const Inputs* inputs) noexcept nogil:
    return inputs.count == inputs.capacity


cdef inline void add_example(Inputs* inputs, const Features* features) noexcept nogil:
    cdef int start = inputs.starts[inputs.count]
    cdef int index
    for index in range(features.count):
        inputs.active[start + index] = features.active[index]
    inputs.count += 1
    inputs.starts[inputs.count] = start + features.count


cdef inline void add_move(
    PolicyLessons* lessons, const int16_t* traits, float result, float weight
) noexcept nogil:
    """Add to the latest example."""
    cdef int index
    for index in range(MOVE_TRAITS):
        lessons.traits[lessons.moves * MOVE_TRAITS + index] = traits[index]
    lessons.owners[lessons.moves] = lessons.inputs.count - 1
    lessons.results[lessons.moves] = result
    lessons.weights[lessons.moves] = weight
    lessons.moves += 1
