"""Picks the build of the kernels that this processor runs fastest. All give the same moves.

CARDBOTS_KERNEL=plain asks for the build that runs anywhere.
"""

import os

from cardbots.ext.nn.network import runs_avx2_build

BUILD = "avx2" if runs_avx2_build() and os.environ.get("CARDBOTS_KERNEL") != "plain" else "plain"
