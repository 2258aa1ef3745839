"""The searches and self-play, built with AVX2 and BMI2. Import them through `kernel`."""

include "search.pxi"
include "self_play.pxi"
