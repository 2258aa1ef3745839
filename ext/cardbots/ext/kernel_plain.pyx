"""The searches and self-play, built for any processor. Import them through `kernel`."""

include "search.pxi"
include "self_play.pxi"
