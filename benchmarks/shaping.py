"""What a large result costs the model, and whether the detail that matters survives."""

import random
import time
from datetime import UTC, datetime, timedelta

import pyarrow as pa

from benchmarks.figures import report
from sre_bot.domain.evidence import Evidence, Outcome, Report, Result
from sre_bot.sql.shaping import shape

START = datetime(2026, 3, 1, 2, tzinfo=UTC)
TRIALS = 20
RARE_LINE = "config reloaded: pool_size changed from 50 to 5"
ODD_POD = "pod:checkout-37"


def evidence_of(rows):
    table = pa.Table.from_pylist(rows)
    return Evidence(7, "SELECT 1", "", START, Result(table, Report(outcome=Outcome.OK, row_count=len(rows))))


def log_rows(seed):
    """1,000 lines of 40 kinds, and one more at the level of most of them."""
    pick = random.Random(seed)
    kinds = [
        (level, f"{noun} {{id}} {verb} for user {{user}} in {{ms}} ms")
        for noun in ("order", "cart", "invoice", "refund", "parcel", "coupon", "review", "session")
        for level, verb in zip(
            ("info", "info", "info", "warn", "error"),
            ("loaded", "saved", "listed", "was slow to load", "timed out waiting on a connection"),
            strict=True,
        )
    ]
    lines = [
        (
            level,
            text.format(id=f"{pick.getrandbits(64):x}", user=pick.randrange(10**6), ms=pick.randrange(900)),
        )
        for level, text in pick.choices(kinds, [1 / (rank + 1) for rank in range(len(kinds))], k=999)
    ]
    lines.insert(pick.randrange(1000), ("info", RARE_LINE))
    return [
        {"time": START + timedelta(seconds=at), "service": "checkout", "level": level, "message": message}
        for at, (level, message) in enumerate(lines)
    ]


def series_rows(seed):
    """50 series of 240 points. By turns, the odd one steps up, spikes, is high throughout or drops."""
    pick = random.Random(seed)
    begins = pick.randrange(40, 230)
    factor = (
        lambda at: 3 if at >= begins else 1,
        lambda at: 5 if at == begins else 1,
        lambda at: 3,
        lambda at: 0 if at >= begins else 1,
    )[seed % 4]
    levels = {f"pod:checkout-{number}": pick.uniform(25, 35) for number in range(50)}
    return [
        {
            "time": START + timedelta(seconds=15 * at),
            "series": pod,
            "value": pick.gauss(level, 2) * (factor(at) if pod == ODD_POD else 1),
        }
        for pod, level in levels.items()
        for at in range(240)
    ]


def outliers(text):
    return [line.split("\t")[0] for line in text.splitlines() if "OUTLIER" in line]


def main():
    for name, rows, kept, detail in (
        ("1,000 log lines", log_rows, lambda text: RARE_LINE in text, "the rare line is kept"),
        (
            "50 series of 240 points",
            series_rows,
            lambda text: outliers(text) == [ODD_POD],
            "only the outlier is named",
        ),
    ):
        results = [evidence_of(rows(seed)) for seed in range(TRIALS)]
        started = time.perf_counter()
        texts = [shape(result) for result in results]
        report(f"{name}: time to shape", (time.perf_counter() - started) / TRIALS * 1000, "ms")
        report(
            f"{name}: largest of {TRIALS}, in characters / 4", max(map(len, texts)) / 4, "tokens", at_most=800
        )
        report(f"{name}: {detail}", 100 * sum(map(kept, texts)) / TRIALS, "%", at_least=100)


if __name__ == "__main__":
    main()
