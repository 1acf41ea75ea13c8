import asyncio
import json
import sys
from pathlib import Path

import pytest
import yaml

from sre_bot.cli.setup import checks
from sre_bot.cli.setup.overview import find_status
from sre_bot.config.settings import settings_from
from tests.models.script import Refusal, say
from tests.models.server import MODELS, serve_model

OUTSIDE_SERVER = Path(__file__).parents[2] / "mcp" / "outside_server.py"


async def status_of(company, config=None, **variables):
    Path(company.variables["SRE_CONFIG"]).write_text(yaml.safe_dump(config or {}))
    status = await find_status(settings_from(company.variables | variables))
    return status, {check.name: f"{check.state}: {check.detail}" for check in status.checks}


async def test_a_working_set_up(company, model):
    config = {
        "services": {"ghost": {}, "web-frontend": {"repository": "moved"}},
        "access": {"ask": ["U012AB3CD"], "apps": ["Wf07AB3CD"], "tables": ["sre.*"]},
        "mcpServers": {"other": {"command": sys.executable, "args": [str(OUTSIDE_SERVER)]}},
    }
    status, said = await status_of(company, config, **model.variables)
    assert not status.failures, said
    assert said["Model"] == f"ok: {MODELS['anthropic']} answered"
    assert said["MCP server other"].startswith("ok")
    found = {each.service: (each.logs, each.errors, each.repository) for each in status.services}
    assert found["hello-service"] == (True, True, True)
    assert found["web-frontend"] == (True, True, False)
    assert found["ghost"] == (False, False, False)
    assert "for ghost and web-frontend; set services.NAME.repository" in said["Service repository"]
    assert status.who_can_ask.startswith("Only U012AB3CD;") and "Wf07AB3CD" in status.who_can_ask
    assert all(word in status.model_data for word in ("Datadog", MODELS["anthropic"], "sre.*"))


async def test_each_failure_names_its_fix_and_no_secret(company, model, tmp_path):
    (tmp_path / "file").touch()
    wrong = dict.fromkeys(
        ("SLACK_APP_TOKEN", "ANTHROPIC_API_KEY", "DD_API_KEY", "GITHUB_TOKEN"), "xapp-not-the-secret"
    )
    status, said = await status_of(
        company,
        {"mcpServers": {"gone": {"command": str(tmp_path / "missing")}}},
        **(model.variables | wrong),
        SRE_ALERT_CHANNELS="#nowhere",
        SRE_DATA_DIR=str(tmp_path / "file"),
    )
    fixes = {
        "Slack app token": "connections:write",
        "Slack channels": "/invite @sre-bot",
        "Model": "ANTHROPIC_API_KEY",
        "Database": "SRE_DATA_DIR",
        "Source datadog": "DD_API_KEY",
        "Source github": "GITHUB_TOKEN",
        "MCP server gone": "mcpServers.gone",
    }
    assert {name for name, text in said.items() if text.startswith("failed")} == set(fixes)
    assert all(fix in said[name] for name, fix in fixes.items()), said
    assert "not-the-secret" not in status.model_dump_json()
    # A source that is down says nothing about what a service lacks.
    assert {(each.logs, each.repository) for each in status.services} == {(None, None)}


async def test_a_missing_scope_is_named(company):
    company.slack.api.scopes.remove("chat:write")
    bot, *_ = await checks.slack_checks(settings_from(company.variables))
    assert (bot.state, "lacks chat:write" in bot.detail) == ("failed", True)


async def test_a_gateway_without_the_responses_api_works_and_the_fallback_is_checked():
    def script(request):
        return say("OK") if request.wire == "chat" else Refusal(404, "no such thing")

    async with serve_model(script, wire="responses") as model:
        settings = settings_from(model.variables | {"SRE_FALLBACK_MODEL": MODELS["anthropic"]})
        first, fallback = await checks.model_checks(settings)
    assert (first.state, fallback.state) == ("ok", "failed")
    assert "set SRE_FALLBACK_MODEL" in fallback.detail


async def test_a_check_that_hangs_fails(monkeypatch):
    monkeypatch.setattr(checks, "PATIENCE_SECONDS", 0.01)
    assert "no answer" in (await checks.attempt("Slow", asyncio.Event().wait())).detail


@pytest.mark.parametrize(
    ("arguments", "variables", "failed"),
    [
        (["--demo"], {}, []),
        ([], {}, ["Settings"]),
        ([], {"SRE_ALERT_CHANNELS": "#alerts"}, ["Slack bot token", "Slack app token"]),
        ([], {"SRE_AGENT_MODLE": "x"}, ["Settings"]),
    ],
)
async def test_the_command(arguments, variables, failed, tmp_path):
    command = (sys.executable, "-m", "sre_bot", "status", "--format", "json", *arguments)
    process = await asyncio.create_subprocess_exec(
        *command, cwd=tmp_path, env=variables, stdout=asyncio.subprocess.PIPE
    )
    report = json.loads((await process.communicate())[0])
    assert [check["name"] for check in report["checks"] if check["state"] == "failed"] == failed
    assert (report["ok"], process.returncode) == (not failed, int(bool(failed)))
