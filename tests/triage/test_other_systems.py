"""`triage --case` on systems that differ in names, sampling and what was recorded."""

import json

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
import pytest

from sre_bot.cli.commands.options import Format
from sre_bot.cli.handlers.evaluate import evaluate_cases
from sre_bot.cli.handlers.triage import cases
from sre_bot.domain.base import UserError
from tests.triage.simulated import ALERT, EDGES, FAULTS, simulate


def save(folder, metrics, edges=None, alerting=None):
    folder.mkdir()
    inputs = {"alert_time": ALERT.isoformat(), "alerting_service": alerting}
    (folder / "case.json").write_text(json.dumps(inputs))
    pyarrow.parquet.write_table(metrics, folder / "metrics.parquet")
    if edges:
        pyarrow.csv.write_csv(edges, folder / "edges.csv")
    return folder


def printed(capsys):
    lines = capsys.readouterr().out.splitlines()
    return [[suspect["service"] for suspect in json.loads(line)["suspects"]] for line in lines]


@pytest.mark.parametrize(("raw", "edges"), [(True, EDGES), (False, None)], ids=["counters", "no edges"])
async def test_each_kind_of_fault_is_found(raw, edges, tmp_path, capsys):
    folders = [save(tmp_path / fault, simulate(fault, "d", raw=raw), edges, "a") for fault in FAULTS]
    await cases(folders, Format.JSON)
    assert [(names[0], len(names)) for names in printed(capsys)] == [("d", 10)] * len(FAULTS)


async def test_names_and_the_order_of_rows_do_not_matter(tmp_path, capsys):
    def renamed(table, *columns):
        for column in columns:
            names = pa.array([f"Svc {200 - ord(name)}" for name in table[column].to_pylist()])
            table = table.drop_columns(column).append_column(column, names)
        return table.take(np.random.default_rng(0).permutation(table.num_rows))

    metrics = simulate("delay", "g")
    other = save(tmp_path / "other", renamed(metrics, "service"), renamed(EDGES, "caller", "callee"))
    await cases([save(tmp_path / "one", metrics, EDGES), other], Format.JSON)
    before, after = printed(capsys)
    assert after[:3] == [f"Svc {200 - ord(name)}" for name in before[:3]]


async def test_a_bad_folder_does_not_stop_the_others(tmp_path, capsys):
    good = save(tmp_path / "good", simulate("cpu", "d"), alerting="not in the data")
    with pytest.raises(UserError, match="is not a folder"):
        await cases([tmp_path / "missing", good], Format.JSON)
    assert printed(capsys)[0][0] == "d"


async def test_eval_scores_the_same_folder_against_its_expected_answer(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, blamed in (("right", "d"), ("wrong", "g")):
        folder = save(tmp_path / name, simulate("cpu", "d"), EDGES, "a")
        (folder / "expected.yaml").write_text(f"{{service: {blamed}, mentions: [cpu]}}")
    await evaluate_cases([str(tmp_path)], "none", None, Format.JSON)
    assert [one["result"] for one in json.loads(capsys.readouterr().out)["cases"]] == ["found", "missed"]
