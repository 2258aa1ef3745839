# Self-play, for `cardbots train`.

from libc.stdint cimport int32_t, uint64_t

from cardbots.ext.chance cimport Rng, random_below, seeded
from cardbots.ext.lessons cimport Inputs, PolicyLessons, ValueLessons, is_full
from cardbots.ext.network cimport MOST_INPUTS, Features, Network
from cardbots.ext.style cimport Knowledge
from cardbots.ext.whist cimport WhistOptions
from cardbots.ext.whist_features cimport WHIST_ROWS, Slots, whist_features
from cardbots.ext.whist_rules cimport Whist
from cardbots.ext.whist_self_play cimport deal_round, whist_self_play
from cardbots.ext.whot cimport WhotOptions
from cardbots.ext.whot_features cimport (
    WHOT_POLICY_ROWS,
    WHOT_VALUE_ROWS,
    Aims,
    whot_policy_features,
    whot_value_features,
)
from cardbots.ext.whot_public cimport Public
from cardbots.ext.whot_rules cimport Whot
from cardbots.ext.whot_self_play cimport deal_table, whot_self_play

MOST_ACTIVE_INPUTS = MOST_INPUTS


def network_shapes(WhistOptions whist, WhotOptions whot):
    """Each network's numbers of inputs and output rows, found by describing any position."""
    cdef Rng rng = 0
    cdef Features features
    cdef Whist round
    cdef Slots slots
    cdef Whot deal
    cdef Public seen
    deal_round(&round, &whist.rules, 1, &rng)
    whist_features(&round, &slots, &features)
    shapes = {"whist-policy": (features.size, WHIST_ROWS)}
    deal_table(&deal, &seen, &whot.rules, 2, &rng)
    whot_policy_features(&deal, &seen, Aims(0, False), &features)
    shapes["whot-policy"] = (features.size, WHOT_POLICY_ROWS)
    whot_value_features(&deal, Aims(0, False), &features)
    shapes["whot-value"] = (features.size, WHOT_VALUE_ROWS)
    return shapes


cdef Inputs empty_inputs(int32_t[::1] active, int32_t[::1] starts):
    starts[0] = 0
    return Inputs(&active[0], &starts[0], 0, len(starts) - 1)


cdef PolicyLessons empty_policy_lessons(batch):
    cdef int32_t[::1] owners = batch.owners
    cdef int32_t[::1] traits = batch.traits
    cdef float[::1] results = batch.results
    cdef float[::1] weights = batch.weights
    cdef Inputs inputs = empty_inputs(batch.active, batch.starts)
    return PolicyLessons(inputs, &owners[0], &traits[0], &results[0], &weights[0], 0)


def play_whist(list tables, Network policy, float temperature, uint64_t seed, batch):
    """Fill a batch from rounds drawn from `tables`, a list of (options, cards per player).

    Returns how many moves the batch holds.
    """
    cdef PolicyLessons lessons = empty_policy_lessons(batch)
    cdef Rng rng = seeded(seed)
    cdef WhistOptions options
    while not is_full(&lessons.inputs):
        options, size = tables[random_below(&rng, len(tables))]
        whist_self_play(&policy.layers, temperature, &options.rules, size, &rng, &lessons)
    return lessons.moves


def play_whot(
    list tables,
    Network policy,
    Network value,
    float temperature,
    uint64_t seed,
    policy_batch,
    value_batch,
):
    """Fill two batches from deals drawn from `tables`, a list of (options, players).

    Returns how many moves the policy's batch holds.
    """
    cdef float[:, ::1] targets = value_batch.targets
    cdef PolicyLessons choices = empty_policy_lessons(policy_batch)
    cdef ValueLessons values = ValueLessons(
        empty_inputs(value_batch.active, value_batch.starts), &targets[0, 0]
    )
    cdef Knowledge knowledge = Knowledge(&policy.layers, &value.layers, temperature)
    cdef Rng rng = seeded(seed)
    cdef WhotOptions options
    while not (is_full(&choices.inputs) and is_full(&values.inputs)):
        options, players = tables[random_below(&rng, len(tables))]
        whot_self_play(&knowledge, &options.rules, players, &rng, &choices, &values)
    return choices.moves
