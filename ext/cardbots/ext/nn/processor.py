"""Picks the build of the kernels that this processor runs fastest. All give the same moves.

CARDBOTS_KERNEL asks for another by name.
"""

import os

from cardbots.ext.nn import cpu
from cardbots.ext.nn.builds import BUILDS, KernelError

_FASTEST = "fastest"
_SETS = cpu.instruction_sets()

RUNNABLE = [
    name for name, build in BUILDS.items() if name in cpu.COMPILED and _SETS.issuperset(build.needs)
]
"""The fastest first."""


def _chosen(wanted: str) -> str:
    if not RUNNABLE:
        compiled = ", ".join(sorted(cpu.COMPILED))
        raise KernelError(f"no kernel suits this processor: CARDBOTS_BUILDS chose only {compiled}")
    if wanted == _FASTEST:
        return RUNNABLE[0]
    if wanted in RUNNABLE:
        return wanted
    if wanted in cpu.COMPILED:
        lacking = ", ".join(needed for needed in BUILDS[wanted].needs if needed not in _SETS)
        problem = f"this processor lacks {lacking}"
    elif wanted in BUILDS:
        problem = "that kernel was not compiled (`make build` compiles all for this processor)"
    else:
        problem = "there is no such kernel here"
    choices = ", ".join([_FASTEST, *RUNNABLE])
    raise KernelError(f"CARDBOTS_KERNEL is {wanted!r}, but {problem}; choose from {choices}")


BUILD = _chosen(os.environ.get("CARDBOTS_KERNEL", "").strip().lower() or _FASTEST)
