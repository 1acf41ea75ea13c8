import numpy as np
import pytest

from sre_bot.summaries.metric_names import family_of, unit_of
from sre_bot.summaries.series import find_shift

TIMES = np.arange(120) * 60.0


def noisy(spread=0.03):
    return np.random.default_rng(1).normal(10, 10 * spread, 120)


@pytest.mark.parametrize("onset", [20, 60, 119])
@pytest.mark.parametrize("factor", [4, 0.1])
def test_a_step_is_found_where_it_happened(onset, factor):
    values = noisy()
    values[onset:] *= factor
    shift = find_shift(TIMES, values)
    assert shift.onset == TIMES[onset]
    assert (shift.before, shift.after) == pytest.approx((10, 10 * factor), rel=0.1)
    assert shift.strength > 0.8


def test_a_climb_is_dated_from_its_start():
    values = noisy() + np.maximum(np.arange(120) - 70, 0)
    assert find_shift(TIMES, values).onset == pytest.approx(TIMES[71], abs=120)


def test_a_leap_is_not_dated_from_the_drift_before_it():
    values = noisy()
    values[90:] *= 2
    values[115:] *= 40
    assert TIMES[113] <= find_shift(TIMES, values).onset <= TIMES[115]


def test_a_spiky_series_needs_a_larger_move():
    steady, spiky = noisy(), noisy()
    spiky[10:100:15] = 30
    steady[-1] = spiky[-1] = 30
    assert find_shift(TIMES, steady).strength > 0.8
    assert find_shift(TIMES, spiky).strength == 0


@pytest.mark.parametrize("values", [np.full(120, 0.1), np.zeros(120), np.array([1.0, 9.0])])
def test_a_flat_or_short_series_has_no_shift(values):
    assert find_shift(TIMES[: len(values)], values) is None


@pytest.mark.parametrize(
    ("metric", "family", "unit"),
    [
        ("http_request_duration_seconds", "latency", "s"),
        ("TargetResponseTime", "latency", None),
        ("latency_p50_ms:error-service", "latency", "ms"),
        ("CPUUtilization", "cpu", None),
        ("container_memory_working_set_bytes", "memory", "bytes"),
        ("failed_requests", "errors", None),
        ("availability_pct", "errors", "%"),
        ("requests_per_s", "traffic", "/s"),
        ("temperature", "other", None),
    ],
)
def test_a_metric_is_known_by_its_words(metric, family, unit):
    assert (family_of(metric), unit_of(metric)) == (family, unit)
