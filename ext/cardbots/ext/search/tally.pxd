# What the lines after one move came to, and how far their means can be trusted.
#
# Successive deals of the inference chain are alike, so they do not count as independent. A mean's
# error comes from the spread among *batches* of successive deals. When there are too many batches,
# neighbours merge, so the batches grow until they are far longer than the likeness lasts.

from libc.math cimport sqrtf
from libc.string cimport memset

from cardbots.ext.base.bits cimport pop_lowest
from cardbots.ext.search.contract cimport FACTS, MEASURES, SEATS, LineResult

cdef enum:
    MOST_BATCHES = 32


cdef struct Tally:
    # Sums over lines. A sampled line weighs 1, and an enumerated one as much as it is likely.
    double weight
    double totals[MEASURES]
    double facts[FACTS]
    double successes[SEATS]


cdef struct Batches:
    int deals
    int doublings  # Of a batch's size, which starts at one deal.
    float sums[MOST_BATCHES][MEASURES]


cdef inline void add_line(Tally* tally, LineResult result, double weight) noexcept nogil:
    cdef int measure
    tally.weight += weight
    tally.facts[result.fact] += weight
    for measure in range(MEASURES):
        tally.totals[measure] += weight * result.measures[measure]
    while result.successes:
        tally.successes[pop_lowest(&result.successes)] += weight


cdef inline void add_tally(Tally* tally, const Tally* other) noexcept nogil:
    cdef int index
    tally.weight += other.weight
    for index in range(MEASURES):
        tally.totals[index] += other.totals[index]
    for index in range(FACTS):
        tally.facts[index] += other.facts[index]
    for index in range(SEATS):
        tally.successes[index] += other.successes[index]


cdef inline void add_deal(Batches* batches, const LineResult* result) noexcept nogil:
    cdef int index, measure
    for measure in range(MEASURES):
        batches.sums[batches.deals >> batches.doublings][measure] += result.measures[measure]
    batches.deals += 1
    if batches.deals >> batches.doublings < MOST_BATCHES:
        return
    batches.doublings += 1
    for index in range(MOST_BATCHES // 2):
        for measure in range(MEASURES):
            batches.sums[index][measure] = (
                batches.sums[2 * index][measure] + batches.sums[2 * index + 1][measure]
            )
    memset(batches.sums[MOST_BATCHES // 2], 0, sizeof(batches.sums) // 2)


cdef inline float standard_error(
    const Batches* batches, const Batches* other, int measure, float alike_deals
) noexcept nogil:
    """Of a mean; or, given another move's batches on the same deals, of the gap between the two."""
    cdef float sums[MOST_BATCHES]
    cdef int whole = batches.deals >> batches.doublings
    cdef int size = 1 << batches.doublings
    cdef float mean = 0
    cdef float squares = 0
    cdef int index
    if whole < 2:
        return 0
    for index in range(whole):
        sums[index] = batches.sums[index][measure] - (other.sums[index][measure] if other else 0)
        mean += sums[index] / whole
    for index in range(whole):
        squares += (sums[index] - mean) * (sums[index] - mean)
    # Short batches are still like their neighbours, which their spread does not show.
    return sqrtf(squares / (whole - 1) / size / batches.deals * (1 + (alike_deals - 1) / size))
