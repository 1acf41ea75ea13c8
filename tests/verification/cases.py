"""Model-labelled claims in plain prose, each paired with a false twin, and the evidence that they cite."""

import json
import re
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from sre_bot.domain.brief import Observation
from sre_bot.domain.evidence import Evidence, Origin, Outcome, Report, Result
from sre_bot.investigation.agent.answer_schema import read_sentence
from sre_bot.verification.check import check_claim
from sre_bot.verification.knowledge import Knowledge
from tests.investigation.investigator_harness import NOW

FOLDER = Path(__file__).parent
FACT = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")


@dataclass(frozen=True)
class Pair:
    known: Knowledge
    true: str
    false: str

    def checked(self, side):
        return check_claim(read_sentence(getattr(self, side)), self.known)


def evidence_of(number, sql, rows, outcome=Outcome.OK):
    table = rows if isinstance(rows, pa.Table) else pa.Table.from_pylist(rows)
    report = Report(outcome=outcome, row_count=len(table), origins=(Origin(name="acme", label="Acme"),))
    return Evidence(number, sql, "", NOW, Result(table, report))


def about_one_result():
    cases = json.loads((FOLDER / "claims.json").read_text(encoding="utf-8"))
    table = pyarrow.csv.read_csv(BytesIO(cases["result_csv"].encode()))
    now = table["first_error"][0].as_py()
    known = Knowledge({1: evidence_of(1, "SELECT * FROM shop.endpoints", table)}, now.replace(minute=30))
    return [Pair(known, f"{pair['true']} [Q1]", f"{pair['false']} [Q1]") for pair in cases["pairs"]]


def about_a_queue():
    tables = enumerate(map(pyarrow.csv.read_csv, sorted((FOLDER / "queue").glob("*.csv"))), 1)
    evidence = {number: evidence_of(number, "SELECT * FROM shop.queue", table) for number, table in tables}
    return _pairs_in(FOLDER / "queue" / "claims.txt", Knowledge(evidence, NOW))


def about_scenarios():
    """evidence.zip holds the results, as the demo once gave them."""
    for path in sorted((FOLDER / "prose").glob("*.txt")):
        yield from _pairs_in(path, _known_in(path.stem))


def _pairs_in(path, known):
    """Each line has one fact as {right|wrong}."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [Pair(known, FACT.sub(r"\1", line), FACT.sub(r"\2", line)) for line in lines]


def _known_in(scenario):
    with ZipFile(FOLDER / "prose" / "evidence.zip") as archive:
        case = json.loads(archive.read(f"{scenario}.json"))
        evidence = {}
        for number, kept in case["results"].items():
            table = pq.read_table(archive.open(f"{scenario}/{number}.parquet"))
            result = Result(table, Report(**kept["report"]))
            evidence[int(number)] = Evidence(int(number), kept["query"], "", NOW, result)
    findings = [
        Observation(
            id=f"F{at}", service="", text=line.rpartition(" [Q")[0], cites=re.findall(r"\bQ(\d+)", line)
        )
        for at, line in enumerate(case["brief"].splitlines(), 1)
        if " [Q" in line
    ]
    return Knowledge(evidence, NOW, findings, case["context"], case["vocabulary"])
