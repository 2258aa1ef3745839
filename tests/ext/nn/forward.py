"""The network in NumPy, and weights at the limits that trained ones never reach."""

import subprocess
from pathlib import Path

import numpy as np

from cardbots.ext.nn.builds import gnu_flags
from cardbots.ext.nn.network import ACTIVATION_STEPS, SUMS_PER_STEP, WIDTHS

HEADERS = Path(__file__).parents[3] / "ext/cardbots/ext"
INPUTS, ROWS, MOST_TRAITS = 200, 16, 8  # As in forward.c.
FIRST, SECOND = WIDTHS
GROUP, LANES = 4, 8

# The ranges of the first layer's weights, and of the second's.
WEIGHTS = {
    "mostly silent": ((-300, 200), (-128, 127)),
    "sums that wrap": ((-32768, 32767), (-128, 127)),
    "the largest products": ((2047, 2047), (127, 127)),
    "the smallest products": ((2047, 2047), (-128, -128)),
}


def outputs(hidden, rows):
    """With one row, with two, and so on. Floats are added in the order that output.h fixes."""
    products = np.cumsum(rows, axis=0) * hidden
    lanes = np.cumsum(products.reshape(len(rows), -1, LANES), axis=1)[:, -1]
    halves = lanes[:, :4] + lanes[:, 4:]
    return (halves[:, 0] + halves[:, 1]) + (halves[:, 2] + halves[:, 3])


def example(first_range, second_range):
    """What forward.c reads, and what it should write."""
    rng = np.random.default_rng(0)
    first = rng.integers(*first_range, (INPUTS, FIRST), np.int16, endpoint=True)
    second = rng.integers(*second_range, (FIRST, SECOND), np.int8, endpoint=True)
    scale, bias = rng.standard_normal((2, SECOND), np.float32)
    rows = rng.standard_normal((ROWS, SECOND), np.float32)
    grouped = second.reshape(-1, GROUP, SECOND).transpose(0, 2, 1)
    given, expected = [first, grouped, scale, bias, rows], []
    for count in range(INPUTS + 1):
        inputs = rng.permutation(INPUTS).astype(np.int16)
        traits = rng.integers(ROWS, size=MOST_TRAITS, dtype=np.int16)
        sums = first[inputs[:count]].sum(axis=0, dtype=np.int16)
        active = np.clip(sums // SUMS_PER_STEP, 0, ACTIVATION_STEPS).astype(np.int32)
        hidden = np.maximum((active @ second).astype(np.float32) * scale + bias, 0)
        given += [np.int16(count), inputs, traits]
        expected += [hidden, outputs(hidden, rows[traits])]
    return b"".join(array.tobytes() for array in given), np.concatenate(expected)


def check(build, compiler, folder, emulator=()):
    """Compile one form of the network, with warnings as errors, and compare it with NumPy's."""
    program, source = folder / "forward", Path(__file__).with_suffix(".c")
    flags = ["-std=c99", "-O3", "-ffp-contract=off", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    command = [*compiler, *flags, *gnu_flags(build), f"-I{HEADERS}", source, "-o", program]
    subprocess.run(command, check=True)
    for name, ranges in WEIGHTS.items():
        given, expected = example(*ranges)
        written = subprocess.check_output([*emulator, program], input=given)
        np.testing.assert_array_equal(np.frombuffer(written, np.float32), expected, name)
