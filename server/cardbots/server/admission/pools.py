"""The pools of a server. Each kind of work has its own, so that no kind waits behind another."""

from typing import Generic, NamedTuple, TypeVar

from cardbots.server.admission.pool import Pool, ThreadPool
from cardbots.server.config import ServerConfig

SMALL_BYTES = 16 << 10
"""A larger request takes milliseconds to read, so it must wait its turn in a pool."""

# Searches give way to the threads that take calls, or a flood would wait unseen in the transport.
_SEARCH_NICENESS = 5
_REVIEW_NICENESS = 8
# Likewise, long Python work lets go of the GIL after this many seconds. A call that is being read
# or refused needs the GIL many times, and waits this long for it at each.
_SLICE = 0.0003
_SEARCH_WORKERS_PER_REVIEW_WORKER = 2
_QUEUE_PER_REVIEW_WORKER = 8
# The other pools run Python code, so more workers would be no faster. A second one for the rules
# keeps a long record from holding up the short ones.
_RULES_WORKERS = 2
_QUEUE = 128

_Pool = TypeVar("_Pool", bound=Pool, covariant=True)


class Pools(NamedTuple, Generic[_Pool]):
    searches: _Pool
    quick_moves: _Pool
    """Small requests to agents that do not search."""
    decoding: _Pool
    """Large requests for moves, until it is known which agent they ask."""
    reviews: _Pool
    rules: _Pool


def start_pools(config: ServerConfig) -> Pools[ThreadPool]:
    reviews = max(1, config.workers // _SEARCH_WORKERS_PER_REVIEW_WORKER)
    return Pools(
        searches=ThreadPool("search", config.workers, config.queue, _SEARCH_NICENESS),
        quick_moves=ThreadPool("quick", 1, _QUEUE, slice_seconds=_SLICE),
        decoding=ThreadPool("decode", 1, _QUEUE, slice_seconds=_SLICE),
        reviews=ThreadPool(
            "review", reviews, reviews * _QUEUE_PER_REVIEW_WORKER, _REVIEW_NICENESS, _SLICE
        ),
        rules=ThreadPool("rules", _RULES_WORKERS, _QUEUE),
    )
