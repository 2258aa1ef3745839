"""The builds of the kernels, and the instruction sets that each uses.

One list gives both the compiler's flags and the check at import, so the two cannot disagree.
setup.py reads this file before the package exists, so it imports nothing from the package.
"""

from typing import NamedTuple


class Build(NamedTuple):
    family: str
    """Of processors. A build with none suits them all."""
    needs: tuple[str, ...] = ()
    """Instruction sets, as GCC names them."""
    msvc_arch: str = ""


class KernelError(ImportError):
    """The build that was asked for cannot run here."""


# With each set come all that GCC, clang or MSVC then takes for granted.
_SSE = ("sse3", "ssse3", "sse4.1", "sse4.2", "popcnt")
_AVX2 = (*_SSE, "avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe")
_AVX512 = (*_AVX2, "avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl", "avx512vnni")

BUILDS = {
    "avx512": Build("x86", _AVX512, msvc_arch="AVX512"),
    "avx2": Build("x86", _AVX2, msvc_arch="AVX2"),
    "sse": Build("x86", _SSE),
    "dotprod": Build("arm", ("simd", "lse", "rdma", "crc", "dotprod")),
    "neon": Build("arm", ("simd",)),
    "plain": Build(""),
}
"""The fastest first."""


def gnu_flags(name: str) -> list[str]:
    """For GCC and clang."""
    build = BUILDS[name]
    flags = [f"-m{needed}" for needed in build.needs] if build.family == "x86" else []
    if "dotprod" in build.needs:
        flags = ["-march=armv8.2-a+dotprod"]  # GCC offers it on no older base.
    return [_macro(name), *flags]


def msvc_flags(name: str) -> list[str]:
    arch = BUILDS[name].msvc_arch
    return [_macro(name), *([f"/arch:{arch}"] if arch else [])]


def _macro(name: str) -> str:
    """What base/target.h reads."""
    return f"-DCARDBOTS_BUILD_{name.upper()}"
