"""A scenario's metrics: each service's usual levels, what the incident does to them, and their parts."""

import zlib
from bisect import bisect
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np

from sre_bot.demo import noise
from sre_bot.demo.script import Levels, PartScript, Script, SeriesScript
from sre_bot.demo.world import PRODUCTION, WorldSeries
from sre_bot.domain.services import Family

_Curve = Callable[[datetime], float]

_OF_REQUESTS = ("traffic", "errors", "latency")
_AMOUNTS = ("traffic", "errors", "cpu", "memory", "restarts")


def build_series(script: Script, now: datetime) -> list[WorldSeries]:
    usual = [
        SeriesScript(service=name, family=family, levels={timedelta(): level})
        for name, service in script.services.items()
        if not service.outside
        for family, level in (
            noise.USUAL
            | {
                family: float(family == "up")
                for part in service.parts
                for family in part.levels
                if family not in noise.USUAL
            }
            | service.usual
        ).items()
    ]
    latest = {(one.service, one.environment, one.family, one.name): one for one in usual + script.series}
    built = []
    for one in latest.values():
        at = _curve(one.levels, one.family, f"{one.service} {one.environment} {one.family}", now)
        whole = WorldSeries(one.service, one.family, at, one.environment, one.name)
        service = script.services.get(one.service)
        is_standard = one.name is None and one.environment == PRODUCTION
        built.append(_split(whole, service.parts, now) if service and is_standard else whole)
    return built


def _curve(levels: Levels, family: Family, seed: str, now: datetime) -> _Curve:
    ages, heights = zip(*sorted((ago.total_seconds(), level) for ago, level in levels.items()), strict=True)
    random = np.random.default_rng(zlib.crc32(seed.encode()))
    wobble = random.normal(1, noise.JITTER.get(family, 0), 997).clip(0).tolist()

    def at(time: datetime) -> float:
        age = (now - time).total_seconds()
        # NumPy's own interpolation is several times slower for one point.
        after = bisect(ages, age)
        level = heights[max(after - 1, 0)]
        if 0 < after < len(ages):
            level += (heights[after] - level) / (ages[after] - ages[after - 1]) * (age - ages[after - 1])
        return float(int(level) if family == "restarts" else level * wobble[int(age // 30) % 997])

    return at


def _split(whole: WorldSeries, scripts: list[PartScript], now: datetime) -> WorldSeries:
    """Requests split by any label, but only an instance has its own CPU, memory or disk."""
    family = whole.family
    if not scripts or not (family in _OF_REQUESTS or all("instance" in one.labels for one in scripts)):
        return whole
    weights = sum(one.weight for one in scripts)

    def curve(part: PartScript) -> _Curve:
        if family in part.levels:
            return _curve(part.levels[family], family, f"{whole.service} {part.labels} {family}", now)
        share = part.weight / weights if family in _AMOUNTS else 1
        return lambda time: whole.at(time) * share

    parts = [replace(whole, at=curve(one), labels=one.labels) for one in scripts]

    def combined(time: datetime) -> float:
        values = [part.at(time) for part in parts]
        return sum(values) if family in _AMOUNTS else max(values)

    return replace(whole, at=combined, parts=parts)
