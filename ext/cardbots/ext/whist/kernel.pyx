"""The searches and self-play, compiled for Whist. Import it with `load_kernel`."""

from cardbots.ext.whist.bindings cimport Rules, State
from cardbots.ext.whist.enumeration cimport enumerate_moves  # no-cython-lint
from cardbots.ext.whist.self_play cimport play_lesson, play_trial, shapes_of
from cardbots.ext.whist.board cimport *
from cardbots.ext.whist.choice cimport *

include "../search/searcher.pxi"
include "../search/self_play.pxi"
