"""Each form of the network gives NumPy's answer, to the bit."""

import pytest

from cardbots.ext.nn.processor import RUNNABLE
from tests.ext.nn import forward


@pytest.mark.parametrize("build", RUNNABLE)
def test_the_network_is_exact_on_extreme_weights(build, tmp_path):
    forward.check(build, ["cc"], tmp_path)
