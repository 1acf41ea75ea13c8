"""`sre-bot sql`, as a person or a script runs it."""

import csv
import io
import json
import subprocess
import sys

from sre_bot.config.settings import settings_from
from sre_bot.domain.caller import Caller
from sre_bot.domain.run import Investigation, Run
from sre_bot.sql.layer import DataLayer
from sre_bot.store.store import open_store
from tests.sql.shop import NOW, Shop


def sql(folder, *arguments, typed=None):
    (folder / "sre-bot.yaml").touch()
    command = [sys.executable, "-m", "sre_bot", "sql", *arguments]
    return subprocess.run(command, cwd=folder, env={}, input=typed, capture_output=True, encoding="utf-8")


def test_json_keeps_ids_nulls_and_times(tmp_path):
    query = (
        "\ufeffSELECT 9223372036854775807 AS id,\r\n NULL AS n, now() AS t, 1.5 AS d, 'nan'::DOUBLE AS f;\r\n"
    )
    done = sql(tmp_path, "-", "--format", "json", "--at", "2026-03-03 13:00 +01:00", typed=query)
    assert json.loads(done.stdout) == {
        "columns": ["id", "n", "t", "d", "f"],
        "rows": [[2**63 - 1, None, "2026-03-03T12:00:00Z", 1.5, "nan"]],
        "complete": True,
        "notes": [],
    }


def test_text_holds_no_terminal_escapes_and_says_when_it_is_incomplete(tmp_path):
    done = sql(tmp_path, "SELECT count(*) AS n, 'a' || chr(10) || chr(27) || '[2Jb' AS text FROM sre.logs")
    assert done.stdout.startswith("n  text\n0  a\\n") and "\x1b" not in done.stdout
    assert done.stderr.startswith("1 row, INCOMPLETE\n")


def test_csv_keeps_text_as_text_in_a_spreadsheet(tmp_path):
    query = """SELECT '=1+1' AS "@a", ' -x' b, -5 c, NULL d, 'x;=y' e,
        e'"two",\\nlines' f, chr(27) || '[0m+1' g"""
    done = sql(tmp_path, query, "--format", "csv")
    assert list(csv.reader(io.StringIO(done.stdout))) == [
        ["'@a", *"bcdefg"],
        ["'=1+1", "' -x", "-5", "", "x;'=y", '"two",\nlines', "'+1"],
    ]
    assert done.stderr == "1 row\n"


def test_csv_quotes_text_that_looks_like_a_number_and_names_its_columns(tmp_path):
    query = """SELECT '007' a, '2.10' b, '1e5' c, '12345678901234567890123' d, '3/4' e, 9007199254740993 f,
        '500' g, '10.0.0.1' h, 2.5 i, NULL j, '' k"""
    done = sql(tmp_path, query, "--format", "csv")
    assert done.stdout.splitlines()[1] == (
        '"007","2.10","1e5","12345678901234567890123","3/4",9007199254740993,"500","10.0.0.1",2.5,,""'
    )
    assert done.stderr.endswith("import as text: a, b, c, d, e, f\n")


def test_csv_keeps_a_row_that_is_one_null(tmp_path):
    done = sql(tmp_path, "SELECT NULL AS a", "--format", "csv")
    assert list(csv.DictReader(io.StringIO(done.stdout))) == [{"a": ""}]


def test_a_failure_is_one_line_and_a_non_zero_exit(tmp_path):
    done = sql(tmp_path, "SELECT mesage FROM sre.logs", "--format", "json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "Did you mean message?" in done.stderr


async def test_a_stored_investigations_evidence_can_be_read(tmp_path):
    async with open_store(settings_from({"SRE_DATA_DIR": str(tmp_path / ".sre-bot")})) as store:
        run = Run(id="r", investigation_id="past", kind="question", created_at=NOW)
        await store.open(Investigation(id="past", title="Why?", opened_at=NOW), run)
        async with DataLayer(Shop().sources(), ledger=store.ledger) as data:
            await data.ask("FROM b.events", Caller(investigation_id="past"))
    done = sql(tmp_path, "SELECT count(*) AS n FROM evidence.q1", "--investigation", "past")
    assert done.stdout == "n\n25\n"
