"""Picks the build of the kernel that this processor runs fastest. Both give the same moves.

CARDBOTS_KERNEL=plain asks for the build that runs anywhere.
"""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING

from cardbots.ext.control import has_wide_instructions

IS_WIDE = (
    os.environ.get("CARDBOTS_KERNEL") != "plain"
    and has_wide_instructions()
    and find_spec("cardbots.ext.kernel_wide") is not None
)

if not TYPE_CHECKING and IS_WIDE:
    from cardbots.ext import kernel_wide as kernel
else:
    from cardbots.ext import kernel_plain as kernel

__all__ = ["IS_WIDE", "kernel"]
