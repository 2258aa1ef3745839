"""The searches and self-play, compiled for Whot. Import it with `load_kernel`."""

from cardbots.ext.whot.bindings cimport Rules, State
from cardbots.ext.whot.self_play cimport play_lesson, play_trial, shapes_of
from cardbots.ext.whot.board cimport *
from cardbots.ext.whot.choice cimport *

include "../search/searcher.pxi"
include "../search/self_play.pxi"
