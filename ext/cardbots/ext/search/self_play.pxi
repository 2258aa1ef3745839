# Self-play, for `cardbots train`. search/kernel.py has the types.
#
# The game's `self_play.pxd` gives `shapes_of`, `play_lesson` and `play_trial`.

from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport uint64_t

from cardbots.ext.base.chance cimport Rng, random_below, random_word, seeded
from cardbots.ext.nn.network cimport Layers, Network, layers_of
from cardbots.ext.search.lessons cimport (
    Inputs,
    Player,
    PolicyLessons,
    Seating,
    ValueLessons,
    is_full,
)

include "../nn/learning.pxi"


def network_shapes(Rules rules not None):
    return shapes_of(&rules.rules)


cdef Inputs empty_inputs(batch):
    return Inputs(integers(batch.active), integers(batch.starts), 0, batch.size)


cdef class SelfPlay:
    cdef Seating* seatings
    cdef int seating_count
    cdef Player* players
    # What those point into.
    cdef list tables
    cdef list policies

    def __init__(self, list tables, int player_count):
        cdef Rules rules
        self.tables, self.seating_count = tables, len(tables)
        self.seatings = <Seating*>allocate(len(tables) * sizeof(Seating))
        self.players = <Player*>allocate(player_count * sizeof(Player))
        self.policies = [None] * player_count
        for index in range(player_count):
            self.appoint(index, None, 0, 1, False)
        for index, (rules, size, players) in enumerate(tables):
            self.seatings[index].rules, self.seatings[index].size = &rules.rules, size
            for seat, player in enumerate(players):
                self.seatings[index].players[seat] = self.players + <int>player

    def __dealloc__(self):
        PyMem_RawFree(self.seatings)
        PyMem_RawFree(self.players)

    def appoint(self, int player, Network policy, int kind, float temperature, bint learns):
        self.policies[player] = policy
        self.players[player] = Player(layers_of(policy), kind, temperature, learns)

    cdef const Seating* any_seating(self, Rng* rng) noexcept nogil:
        return self.seatings + random_below(rng, self.seating_count)

    def teach(self, batches, Network value, uint64_t seed):
        batch = batches["policy"]
        cdef PolicyLessons choices = PolicyLessons(
            empty_inputs(batch),
            integers(batch.owners),
            integers(batch.traits),
            floats(batch.results),
            floats(batch.weights),
            0,
        )
        cdef ValueLessons values = ValueLessons(Inputs(NULL, NULL, 0, 0), NULL)
        if value is not None:
            values = ValueLessons(empty_inputs(batches["value"]), floats(batches["value"].targets))
        cdef const Layers* judge_net = layers_of(value)
        cdef Rng rng = seeded(seed)
        with nogil:
            while not (is_full(&choices.inputs) and is_full(&values.inputs)):
                play_lesson(self.any_seating(&rng), judge_net, &rng, &choices, &values)
        batch.moves = choices.moves

    def play_trials(self, result_array, uint64_t seed):
        cdef float* results = floats(result_array)
        cdef int deals = len(result_array)
        cdef Rng rng = seeded(seed)
        cdef const Seating* seating
        cdef int index
        with nogil:
            for index in range(deals):
                seating = self.any_seating(&rng)
                results[index] = play_trial(seating, random_word(&rng))
