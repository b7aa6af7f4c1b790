import math

import pytest

from fourcures_sim.native.powers import exponential, logarithm


@pytest.mark.parametrize("power", [-50, -27.6, -3, -1e-3, 0, 0.5, 9, 50])
def test_they_agree_with_the_c_library(power):
    assert exponential(power) == pytest.approx(math.exp(power), rel=1e-9)
    assert logarithm(math.exp(power)) == pytest.approx(power, abs=1e-9)
