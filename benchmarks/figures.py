"""What the benchmarks share: printing a figure beside its target, and reading a process's CPU time."""

from contextlib import suppress

import psutil


def report(
    name: str, value: float, unit: str = "", at_most: float | None = None, at_least: float | None = None
) -> None:
    verdict = ""
    if at_most is not None:
        verdict = f"target ≤ {at_most:,g}: {'met' if value <= at_most else 'MISSED'}"
    elif at_least is not None:
        verdict = f"target ≥ {at_least:,g}: {'met' if value >= at_least else 'MISSED'}"
    figure = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    print(f"{name:<72} {figure:>9} {unit:<7} {verdict}".rstrip(), flush=True)


def cpu_of(pid):
    """A process's CPU seconds, with those of its workers, living or ended."""
    root, total = psutil.Process(pid), 0.0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total
