import math
from pathlib import Path
from random import Random

import pytest

from harness.commands.compare.growth import fit_growth
from harness.commands.compare.scaling import Curve, sizes_between

LIMIT = 2.0


def measured(work, most, seed, start_up=0.001, noise=0.1):
    """The times that a climb would find, with noise, up to the first time-out."""
    rng, times = Random(seed), {}
    for size in sizes_between(1, most):
        seconds = (start_up + work(size)) * rng.uniform(1 - noise, 1 + noise)
        if seconds > LIMIT:
            break
        times[size] = seconds
    return times


@pytest.mark.parametrize(
    ("work", "most", "exponent"),
    [
        (lambda n: 1e-7 * n**0.5, 10**12, 0.5),
        (lambda n: 1e-6 * n, 200_000, 1),
        (lambda n: 1e-7 * n * math.log2(n), 200_000, 1.1),
        (lambda n: 1e-7 * n**2 + 1e-6 * n, 10**6, 2),
        (lambda n: 1e-7 * n**3, 500, 3),
        (lambda n: 1e-6 * n**6, 20, 6),
    ],
)
def test_a_power_is_measured_and_so_is_the_size_at_the_limit(work, most, exponent):
    for seed in range(20):
        growth = fit_growth(measured(work, most, seed))
        assert not growth.is_exponential
        assert growth.slope == pytest.approx(exponent, rel=0.15)
        assert LIMIT / 2 < work(growth.size_at(LIMIT)) < LIMIT * 2


def test_a_slow_start_is_not_taken_for_growth():
    times = measured(lambda n: 1e-9 * n**2, 10**5, seed=1, start_up=0.1, noise=0.03)
    times |= {size: 0.1 + 1e-9 * size**2 for size in (12_000, 18_000, 27_000, 40_000)}
    assert fit_growth(times).slope == pytest.approx(2, abs=0.15)


def test_an_exponential_is_told_from_a_power():
    growth = fit_growth(measured(lambda n: 1e-6 * 2**n, 30, seed=1))
    assert growth.is_exponential
    assert math.exp(growth.slope) == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize("noise", [0.1, 0.5, 0.9])
def test_noise_gets_no_law(noise):
    for seed in range(200):
        assert fit_growth(measured(lambda n: 0, 10**5, seed, noise=noise)) is None


def test_times_that_jump_about_get_no_law():
    assert fit_growth({1: 0.001, 10: 0.5, 20: 0.01, 40: 0.9, 80: 0.02, 160: 1.5}) is None


@pytest.mark.parametrize(("least", "most"), [(0, 1), (1, 20), (5, 6), (2, 10**18)])
def test_sizes_run_from_bound_to_bound(least, most):
    sizes = sizes_between(least, most)
    assert (sizes[0], sizes[-1]) == (max(least, 1), most)
    assert len(sizes) <= 31


def test_a_few_close_sizes_of_an_exponential_are_not_taken_for_a_steep_power():
    times = dict.fromkeys((1, 2, 3, 5), 0.002)
    times |= {15: 0.0035, 17: 0.007, 19: 0.021, 21: 0.073, 23: 0.27}
    assert fit_growth(times).is_exponential


def test_work_at_the_least_size_is_not_taken_for_start_up():
    times = {size: 0.002 + 1e-7 * size**2 for size in sizes_between(1000, 3000)}
    assert fit_growth(times).slope == pytest.approx(2, abs=0.05)


def test_brief_work_that_is_still_warming_up_gets_no_law():
    assert fit_growth(measured(lambda n: 1e-5 * n**0.6, 200_000, seed=1, noise=0)) is None


def test_a_curve_that_still_bends_has_a_margin_to_show_it():
    straight = fit_growth(measured(lambda n: 2e-11 * n**2, 10**5, seed=1, noise=0))
    bent = fit_growth(measured(lambda n: 2e-11 * n**2 + 4e-7 * n, 10**5, seed=1, noise=0))
    assert straight.margin < 0.01 and bent.margin > 0.15


def test_a_point_is_the_time_least_held_up_but_not_that_of_an_easy_input():
    curve = Curve(Path(), LIMIT, {1: [0.15, 0.1, 0.16], 2: [0.001, 0.3, 0.2, 0.25]})
    assert curve.seconds_by_size == {1: 0.1, 2: 0.2}


def test_up_to_a_small_bound_only_an_exact_fit_makes_an_exponential():
    assert fit_growth(measured(lambda n: 2e-4 * 2**n, 12, seed=1, noise=0.02)).is_exponential
    times = measured(lambda n: 1e-7 * (n + 1) ** 6, 13, seed=1, noise=0.02)
    times |= {size: 1.5 * times[size] for size in (12, 13)}  # as when the machine gets busy
    assert not fit_growth(times).is_exponential
