"""What holds for each of the infrastructure sources, seen through settings and SQL."""

import json
import subprocess
import sys
from base64 import b64encode

import pytest
from aiohttp import web

from sre_bot.app.wiring import open_data
from sre_bot.config.settings import settings_from
from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.stack import serve_vendors
from sre_bot.demo.stand_in import StandIn, serve
from sre_bot.sources.registry import load_sources
from sre_bot.sources.table import Denied, RateLimited, SourceError
from tests.sources.scanning import reading, reading_world

KINDS = ["kubernetes", "prometheus", "alertmanager", "loki", "grafana"]
WORLD = load_scenario("oom").world


def test_ambient_credentials_turn_nothing_on():
    ambient = {
        "KUBECONFIG": "config",
        "KUBERNETES_SERVICE_HOST": "127.0.0.1",
        "AWS_PROFILE": "default",
        "AWS_REGION": "eu-west-1",
        "AWS_ACCESS_KEY_ID": "testing",
    }
    assert load_sources(settings_from(ambient)) == []


def test_loading_imports_no_vendor_client():
    script = """
import sys
from sre_bot.config.settings import settings_from
from sre_bot.sources.registry import load_sources
on = {"SRE_KUBERNETES_NAMESPACES": "shop", "SRE_CLOUDWATCH_REGION": "eu-west-1"}
print(len(load_sources(settings_from(on))), {"boto3", "kubernetes_asyncio"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "2 set()\n"


@pytest.mark.parametrize("kind", KINDS)
async def test_the_check_notices_a_dead_token_and_an_outage_and_recovers(kind):
    async with reading_world(kind, WORLD) as read:
        for status, error in ((503, SourceError), (401, Denied)):
            read.stand_in.intercept = lambda request, status=status: web.Response(status=status)
            with pytest.raises(error, match=str(status)):
                await read.source.check()
            read.stand_in.intercept = None
            assert "connected" in await read.source.check()


@pytest.mark.parametrize("kind", ["prometheus", "alertmanager", "loki"])
async def test_basic_and_bearer_credentials_are_sent(kind):
    seen, prefix = [], kind.upper()
    for settings in ({}, {"TOKEN": "t"}, {"USERNAME": "u", "PASSWORD": "p"}):
        variables = {f"{prefix}_{name}": value for name, value in settings.items()}
        async with reading_world(kind, WORLD, **variables) as read:
            read.stand_in.intercept = lambda request: seen.append(request.headers.get("Authorization"))
            await read.source.check()
    assert seen == [None, "Bearer t", f"Basic {b64encode(b'u:p').decode()}"]


@pytest.mark.parametrize(
    ("code", "error"), [("ExpiredTokenException", Denied), ("ThrottlingException", RateLimited)]
)
async def test_cloudwatch_tells_a_dead_token_from_throttling(code, error):
    aws = StandIn(web.Application(), lambda url: {"AWS_ENDPOINT_URL": url})
    aws.intercept = lambda request: web.Response(
        status=400, text=json.dumps({"__type": code, "message": "no"})
    )
    key = {"AWS_ACCESS_KEY_ID": "testing", "AWS_SECRET_ACCESS_KEY": "testing"}
    async with (
        serve(aws),
        reading("cloudwatch", key | aws.variables | {"SRE_CLOUDWATCH_REGION": "eu-west-1"}) as read,
    ):
        with pytest.raises(error):
            await read("log_groups")


async def test_sql_reads_every_table_and_joins_across_sources():
    async with serve_vendors(WORLD, KINDS) as stack, open_data(settings_from(stack.variables)) as data:
        for source in data.sources:
            for table in source.tables:
                required = [key for key in table.keys if key.required]
                if all(key.example for key in required):
                    where = "".join(f" AND {key.column} = '{key.example}'" for key in required)
                    report = (
                        await data.query(f"SELECT * FROM {source.name}.{table.name} WHERE true{where}")
                    ).report
                    assert report.complete, (source.name, table.name, report)
        joined = await data.query("""
            SELECT a.service, w.reason, count(*) AS lines
            FROM sre.alerts a
            JOIN sre.workloads w USING (service)
            JOIN kubernetes.logs l ON l.pod = w.name
            WHERE a.source = 'alertmanager' AND l.previous = true
            GROUP BY ALL
        """)
    assert joined.records() == [{"service": "memhog", "reason": "OOMKilled", "lines": 8}]
