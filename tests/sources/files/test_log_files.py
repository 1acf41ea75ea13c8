import gzip
import json
import os
import random
from datetime import UTC, datetime, timedelta

import pytest

from sre_bot.sources.files import log_file
from tests.sources.querying import querying
from tests.summaries.test_log_events import TRACE, TRACES

NOW = datetime(2027, 1, 2, 17, 30, tzinfo=UTC)
AT = datetime(2027, 1, 2, 17, 0, 1, tzinfo=UTC)


def iso(seconds_ago):
    return (NOW - timedelta(seconds=seconds_ago)).isoformat()


def write(path, *lines, modified=NOW, ending="\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = "".join(line + ending for line in lines).encode()
    path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)
    os.utime(path, (modified.timestamp(),) * 2)


def reading(pattern, **options):
    return querying(config=json.dumps({"sources": {"app": {"logs": str(pattern), **options}}}), now=NOW)


async def test_each_usual_time_stamp_is_read(tmp_path):
    lines = [
        "2027-01-02T17:00:01Z INFO a",
        "2027-01-02T19:00:01.000+02:00 INFO a",
        "2027-01-02 18:00:01,000 - shop - INFO - a",
        "2027-01-02 17:00:01.000 UTC [81] LOG:  a",
        "2027/01/02 18:00:01 [error] 9#9: a",
        "\x1b[2m2027-01-02T17:00:01Z\x1b[0m INF a",
        '10.0.0.1 - ann [02/Jan/2027:12:00:01 -0500] "GET / HTTP/1.1" 200 1',
        "10.0.0.1:51 [02/Jan/2027:18:00:01.000] web cart/cart-2",
        "[Sat Jan 02 18:00:01.000000 2027] [core:error] a",
        "Jan  2 18:00:01 web-1 cron[12]: a",
        "1:M 02 Jan 2027 18:00:01.000 * a",
        "E0102 18:00:01.000000 1 a.go:1] a",
        "I, [2027-01-02T18:00:01.000000 #7]  INFO -- : a",
        "[18:00:01 INF] a",
        "[Nest] 7  - 01/02/2027, 6:00:01 PM     LOG a",
        "02.01.2027 18:00:01 INFO a",
        'level=info time="2027-01-02 18:00:01" msg=a',
        '{"took":{"time":0.12345678},"@timestamp":"2027-01-02T17:00:01Z","msg":"a"}',
        f'{{"level":30,"time":{AT.timestamp() * 1000:.0f},"msg":"a"}}',
        f'{{"level":"info","ts":{AT.timestamp()},"msg":"a"}}',
        '{"log":"a\\n","stream":"stdout","time":"2027-01-02T17:00:01.000000000Z"}',
        "2027-01-02T17:00:01.000000000Z stdout F a",
    ]
    for number, line in enumerate(lines):
        write(tmp_path / f"s{number}.log", line)
    async with reading(tmp_path / "*.log", time_zone="Europe/Berlin") as sql:
        assert dict(await sql("SELECT service, time FROM sre.logs")) == {
            f"s{n}": AT for n in range(len(lines))
        }


@pytest.mark.parametrize(
    ("pattern", "name", "options", "service"),
    [
        ("*.log", "cart.log", {}, "cart"),
        ("*.log", "cart-2.err.log", {}, "cart"),
        ("*.log", "cart-2027-01-02.log", {}, "cart"),
        ("*/*.log", "cart/worker.log", {}, "cart"),
        ("cart/logs/*.log", "cart/logs/access.log", {}, "cart"),
        ("cart/app.log", "cart/app.log", {}, "cart"),
        ("", "cart/current", {}, "cart"),
        ("*.log", f"cart-5d9c7b6f4-x2x9z_shop_main-{'a' * 64}.log", {}, "cart"),
        ("*/*.log", "web-1/cart-2.log", {"service": "{file}"}, "cart-2"),
        ("*.log", "a.log", {"service": "cart"}, "cart"),
        ("*.log", "a.log", {"service": "{unit}"}, "basket"),
    ],
)
async def test_the_service_comes_from_the_path(tmp_path, pattern, name, options, service):
    write(tmp_path / name, f"{iso(5)} INFO paid unit=basket")
    async with reading(tmp_path / pattern, **options) as sql:
        assert await sql(f"SELECT service FROM sre.logs WHERE service = '{service}'") == [(service,)]
        assert await sql("SELECT service FROM sre.services") == [(service,)]


async def test_an_instance_is_what_the_path_says_beside_the_service_and_the_kind_of_log(tmp_path):
    for name in ("cart/cart-1.out.log", "cart/cart-1.err.log", "cart/web-2/error.log", "cart/access.log"):
        write(tmp_path / name, f"{iso(5)} INFO paid")
    async with reading(tmp_path) as sql:
        rows = await sql("SELECT instance, count(*) FROM sre.logs WHERE service = 'cart' GROUP BY 1")
    assert dict(rows) == {"cart-1": 2, "web-2": 1, None: 1}


async def test_a_field_names_the_service_where_most_lines_have_it(tmp_path):
    entry = {"time": iso(9), "level": "warn", "msg": "a", "env": "prod", "trace_id": TRACE}
    write(
        tmp_path / "all.log", *(json.dumps(entry | {"service": {"name": name}}) for name in ("cart", "pay"))
    )
    write(tmp_path / "web.log", f"{iso(9)} a", f"{iso(8)} b", f"{iso(7)} called service=pay")
    async with reading(tmp_path / "*.log") as sql:
        rows = await sql("SELECT level, environment, trace_id, instance FROM sre.logs WHERE service = 'pay'")
    assert rows == [("warn", "prod", TRACE, "all")]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
async def test_a_stack_trace_is_one_row(tmp_path, ending):
    trace = TRACES["java"][0].split("\n")
    write(tmp_path / "a.log", f"\ufeff{iso(3000)} INFO a", *trace, f"{iso(5)} INFO b", ending=ending)
    async with reading(tmp_path / "*.log") as sql:
        assert await sql("SELECT message FROM sre.logs WHERE level = 'error'") == [("\n".join(trace),)]
        assert await sql("SELECT count(*) FROM sre.logs") == [(3,)]


async def test_a_crash_at_the_end_of_a_quiet_file_has_the_files_time(tmp_path):
    write(tmp_path / "a.log", f"{iso(9000)} INFO started", *TRACES["go"][0].split("\n"))
    async with reading(tmp_path / "*.log") as sql:
        assert await sql("SELECT time, level FROM sre.logs") == [(NOW, "fatal")]


async def test_rotated_copies_are_read_once_and_old_ones_not_at_all(tmp_path):
    names = ["cart.log", "cart.log.1", "cart.log.2.gz", "cart.log-20270102.gz"]
    for age, name in enumerate(names):
        write(tmp_path / name, f"{iso(age)} {name}")
    write(tmp_path / "cart.log.bak", f"{iso(1)} a copy")
    (tmp_path / "latest.log").symlink_to(tmp_path / "cart.log")
    (tmp_path / "cart.log.9.gz").write_bytes(b"\x1f\x8b broken")
    os.utime(tmp_path / "cart.log.9.gz", (NOW.timestamp() - 86400,) * 2)
    async with reading(tmp_path / "*.log") as sql:
        rows = await sql("SELECT service, instance, message[27:] FROM sre.logs ORDER BY time DESC")
        assert rows == [("cart", None, name) for name in names]
        report = await sql.report("SELECT * FROM sre.logs WHERE time > now() - INTERVAL 2 DAY")
        assert "cannot read" in report.gaps[0].reason


@pytest.mark.parametrize("shuffled", [False, True])
async def test_any_range_of_a_big_file_has_exactly_its_entries(tmp_path, monkeypatch, shuffled):
    monkeypatch.setattr(log_file, "BLOCK", 1024)
    chance = random.Random(1)
    ages = [age + chance.randrange(3) for age in range(7000, 0, -10)]
    ages = ages[1::2] + ages[::2] if shuffled else ages
    write(
        tmp_path / "a.log",
        *(f"{iso(age)} ERROR {age}" + "\n\tat a.B.c(B.java:1)" * (age % 4) for age in ages),
    )
    async with reading(tmp_path / "a.log") as sql:
        for order in ("ASC", "DESC") * 3:
            newest, oldest = sorted(chance.sample(range(-100, 7100), 2))
            rows = await sql(
                "SELECT time, len(string_split(message, chr(10))) FROM sre.logs "
                f"WHERE time BETWEEN '{iso(oldest)}' AND '{iso(newest)}' ORDER BY time {order} LIMIT 50"
            )
            wanted = [(NOW - timedelta(seconds=age), 1 + age % 4) for age in ages if newest <= age <= oldest]
            assert rows == sorted(wanted, reverse=order == "DESC")[:50]


async def test_times_without_a_date_go_back_a_day_at_each_midnight(tmp_path):
    write(tmp_path / "a.log", "17:10:00 INFO yesterday", "03:00:00 INFO night", "17:20:00 INFO today")
    async with reading(tmp_path / "a.log", time_zone="UTC") as sql:
        assert await sql("SELECT message FROM sre.logs") == [("17:20:00 INFO today",)]


@pytest.mark.parametrize(("file", "gaps"), [("cart.log", 1), ("everything.log", 0)])
async def test_a_service_without_a_file_is_a_gap_unless_a_file_is_shared(tmp_path, file, gaps):
    write(tmp_path / file, json.dumps({"time": iso(5), "service": "cart", "msg": "a"}))
    async with reading(tmp_path / "*.log") as sql:
        report = await sql.report("SELECT * FROM sre.logs WHERE service = 'orders'")
    assert ["no log file for orders" in gap.reason for gap in report.gaps] == [True] * gaps


async def test_what_cannot_be_read_is_said(tmp_path):
    local = (NOW + timedelta(hours=2)).astimezone()
    write(tmp_path / "bare.log", "INFO no time here")
    write(tmp_path / "abroad.log", f"{local:%Y-%m-%d %H:%M:%S} INFO a")
    (tmp_path / "wide.log").write_text(f"{iso(1)} INFO a", encoding="utf-16")
    os.utime(tmp_path / "wide.log", (NOW.timestamp(),) * 2)
    said = {
        "bare": "no time stamps in bare.log",
        "abroad": "2 h off this machine's; set sources.app.time_zone",
        "wide": "is UTF-16",
        "cart": "no log file for cart",
    }
    async with reading(tmp_path / "*.log") as sql:
        for service, reason in said.items():
            (gap,) = (await sql.report(f"SELECT * FROM sre.logs WHERE service = '{service}'")).gaps
            assert reason in gap.reason
    async with reading(tmp_path / "*.txt") as sql:
        assert "no file with content matches" in (await sql.report("SELECT * FROM sre.logs")).error


@pytest.mark.parametrize("name", ["app.log", "app.log.gz"])
@pytest.mark.parametrize("count", [3, 600])
async def test_a_lone_cr_ends_a_line(tmp_path, monkeypatch, name, count):
    monkeypatch.setattr(log_file, "BLOCK", 4096)
    write(tmp_path / name, *(f"{iso(ago)} INFO tick" for ago in range(count, 0, -1)), ending="\r")
    async with reading(tmp_path / name) as sql:
        assert await sql(f"SELECT count(*) FROM sre.logs WHERE time >= '{iso(200)}'") == [(min(count, 200),)]


async def test_a_progress_bar_stays_one_row(tmp_path):
    write(tmp_path / "app.log", f"{iso(9)} INFO 10%\r50%\r90%\r100%", f"{iso(5)} INFO done")
    async with reading(tmp_path / "app.log") as sql:
        assert await sql("SELECT count(*) FROM sre.logs") == [(2,)]
