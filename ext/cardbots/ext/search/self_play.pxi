# Self-play, for `cardbots train`. The game's `self_play.pxd` gives `play_lesson` and `shapes_of`.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, uint64_t

from cardbots.ext.base.chance cimport Rng, random_below, seeded
from cardbots.ext.nn.network cimport Network, layers_of
from cardbots.ext.search.contract cimport Knowledge
from cardbots.ext.search.lessons cimport Inputs, PolicyLessons, ValueLessons, is_full


def network_shapes(Rules rules not None):
    return shapes_of(&rules.rules)


cdef void* start_of(array) except NULL:
    """The batch that owns the array keeps it alive."""
    cdef Py_buffer buffer
    PyObject_GetBuffer(array, &buffer, PyBUF_WRITABLE | PyBUF_C_CONTIGUOUS)
    cdef void* start = buffer.buf
    PyBuffer_Release(&buffer)
    return start


cdef Inputs empty_inputs(batch):
    return Inputs(<int32_t*>start_of(batch.active), <int32_t*>start_of(batch.starts), 0, batch.size)


def self_play(
    list tables,
    batches,
    GameSettings settings,
    uint64_t seed,
    float temperature,
    Network policy,
    Network value=None,
):
    batch = batches["policy"]
    cdef PolicyLessons choices = PolicyLessons(
        empty_inputs(batch),
        <int32_t*>start_of(batch.owners),
        <int32_t*>start_of(batch.traits),
        <float*>start_of(batch.results),
        <float*>start_of(batch.weights),
        0,
    )
    cdef ValueLessons values = ValueLessons(Inputs(NULL, NULL, 0, 0), NULL)
    if value is not None:
        values.inputs = empty_inputs(batches["value"])
        values.targets = <float*>start_of(batches["value"].targets)
    cdef Knowledge knowledge = Knowledge(layers_of(policy), layers_of(value), temperature)
    cdef Rng rng = seeded(seed)
    cdef Rules rules
    while not (is_full(&choices.inputs) and is_full(&values.inputs)):
        rules, size = tables[random_below(&rng, len(tables))]
        play_lesson(&knowledge, &settings, &rules.rules, size, &rng, &choices, &values)
    batch.moves = choices.moves
