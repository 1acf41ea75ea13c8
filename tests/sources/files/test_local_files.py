from datetime import UTC, date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet
import pytest

from sre_bot.domain.base import UserError
from sre_bot.sources.files.local_files import file_source
from sre_bot.sources.table import Scan
from tests.sources.querying import querying

BIG = 1234567890123456789
TIME = datetime(2027, 1, 2, 2, 4, 5, tzinfo=UTC)
CLEAN = f"id,time,Took Seconds\n{BIG},2027-01-02T03:04:05+01:00,2300.5\n7,,\n"
ROWS = [{"id": BIG, "time": TIME, "took_seconds": 2300.5}, {"id": 7, "time": None, "took_seconds": None}]


async def read(path, text):
    path.write_bytes(text.encode())
    return await anext(file_source("f", path).tables[0].fetch(Scan()))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN + ",,\n\n  \n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").replace("T03:04:05+01:00", " 02:04:05"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("\n", "\r\n", 1),
    ],
)
async def test_a_csv_file_as_people_save_it(tmp_path, text):
    page = await read(tmp_path / "d[1].csv", text)
    assert (page.rows.to_pylist(), page.note) == (ROWS, None)


@pytest.mark.parametrize(
    "title", ["Deploys in January\n\n", "Deploys, January\n", "Deploys,,\n,,\n", "Deploys,2027,\n"]
)
async def test_a_title_and_a_total_are_left_out_with_a_note(tmp_path, title):
    page = await read(tmp_path / "d.csv", f"{title}{CLEAN}Total,,2300.5\n")
    assert page.rows.to_pylist() == ROWS
    assert (
        page.note.startswith("left out of d.csv: the title 'Deploys") and "its last row, 'Total" in page.note
    )


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a,,\n1,2,3\n4,5,6\n", {"a": 1, "column_2": 2, "column_3": 3}),
        ("a,,,d\nw,x,y,z\ns,t,u,v\n", {"a": "w", "column_2": "x", "column_3": "y", "d": "z"}),
        (",\n1,2\n4,5\n", {"column_1": 1, "column_2": 2}),
        (",\na,b\n1,2\n4,5\n", {"a": 1, "b": 2}),
        (",a\n0,x\n1,y\n", {"column_1": 0, "a": "x"}),
        ("a,b\n#1,'x\n#2,y'\n", {"a": "#1", "b": "'x"}),
    ],
)
async def test_no_row_is_lost_to_blank_names_or_a_guessed_dialect(tmp_path, text, first):
    page = await read(tmp_path / "d.csv", text)
    assert (len(page.rows), page.rows.to_pylist()[0], page.note) == (2, first, None)


@pytest.mark.parametrize(
    ("head", "count", "note"),
    [
        ("host,,\n", 3, "'host' in d.csv is read as the header, not as a title"),
        ("Hosts,,\n,,\n", 2, "left out of d.csv: the title 'Hosts'"),
        ("Hosts of the shop,,\n", 2, "left out of d.csv: the title 'Hosts of the shop'"),
    ],
)
async def test_one_name_above_rows_of_text_is_a_title_only_if_it_looks_like_one(tmp_path, head, count, note):
    page = await read(tmp_path / "d.csv", f"{head}web,eu,up\ndb,us,down\nmq,eu,up\n")
    assert (len(page.rows), page.note) == (count, note)


@pytest.mark.parametrize(
    "values",
    [
        ["007", "12"],
        ["2.10", "2.9"],
        ["+4915112345678", "4930123456"],
        ["12345678901234567890", "1"],
        ["0.12345678901234567891", "1"],
        ["01/02/2027", "03/04/2027"],
        ["2 Jan 2027", "10 Feb 2027"],
        ["1200ms", "90ms"],
        ["1,234", "5"],
        ["N/A", "5", "6"],
    ],
)
async def test_what_would_not_be_written_again_as_it_was_stays_text_with_a_note(tmp_path, values):
    page = await read(tmp_path / "d.csv", "a;b\n" + "".join(f"{value};x\n" for value in values))
    assert page.rows["a"].to_pylist() == values
    assert page.note == f"a in d.csv holds '{values[0]}', so it is text and sorts as text"


@pytest.mark.parametrize("first", ["1,2", "web,200"])
async def test_a_file_that_may_have_no_header_says_what_was_taken_for_one(tmp_path, first):
    page = await read(tmp_path / "d.csv", f"{first}\n3,4\n5,6\n")
    assert page.note == f"'{first.replace(',', ', ')}' in d.csv is read as the header, not as a row"


async def test_json_numbers_keep_their_digits_and_quoted_ones_get_a_note(tmp_path):
    page = await read(tmp_path / "d.jsonl", f'{{"id": {BIG}.0, "n": "9"}}\n{{"id": 7.0, "n": "30"}}')
    assert page.rows["id"].to_pylist() == [BIG, 7]
    assert page.note == "n in d.jsonl holds '9', so it is text and sorts as text"


async def test_each_format_survives_sql_and_a_change_is_seen(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN)
    (tmp_path / "b.jsonl").write_text(
        f'{{"id": {BIG}, "time": "2027-01-02T03:04:05+01:00", "x": {{"y": 1}}}}\n{{"id": null}}\n'
    )
    columns = {
        "id": pa.array([BIG], pa.uint64()),
        "time": pa.array([TIME], pa.timestamp("ns", "Asia/Tokyo")),
        "huge": pa.array([2**64 - 1], pa.uint64()),
        "price": [Decimal("1.25")],
        "day": [date(2027, 1, 2)],
        "x": [{"y": 2}],
    }
    pyarrow.parquet.write_table(pa.table(columns), tmp_path / "c.parquet")
    async with querying(config=f"sources: {{f: {{file: {tmp_path}}}}}") as sql:
        rows = await sql(
            "SELECT id, time, b.x->>'y', c.x->>'y', huge, price, day"
            " FROM f.a JOIN f.b USING (id, time) JOIN f.c USING (id, time)"
        )
        assert rows == [(BIG, TIME, "1", "2", str(2**64 - 1), 1.25, datetime(2027, 1, 2, tzinfo=UTC))]
    table = file_source("f", tmp_path / "a.csv").tables[0]
    (tmp_path / "a.csv").write_text(CLEAN + "8,,\n")
    assert len((await anext(table.fetch(Scan()))).rows) == 3


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("d.csv", b"a,b\n\xe9,1\n", "save it as UTF-8"),
        ("d.csv", b"a,A\n1,2\n", "two columns named a"),
        ("d.csv", b"a,b\n1,2\n3,4\n1,2,3\n", "has 2 columns, but the row '1, 2, 3' has 3"),
        ("d.csv", b"a,b\n1,2,3\n4,5,6\n", "has 2 columns, but the row '1, 2, 3' has 3"),
        ("d.csv", b"a,b,c\n1,2\n4,5,6\n", "has 3 columns, but the row '1, 2' has 2"),
        ("d.jsonl", b'{"a": 1}\n[1]\n', "line 2: not one JSON object"),
        ("d.parquet", b"text", "cannot read"),
        ("d.xlsx", b"", "is not a .csv"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        file_source("f", tmp_path / name)
