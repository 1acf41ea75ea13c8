import asyncio
import json
import ssl
from contextlib import asynccontextmanager, suppress

import pytest
import trustme
from aiohttp import web
from yarl import URL

from sre_bot.config.access import Access
from sre_bot.demo.slack.server import SlackStandIn
from sre_bot.domain.base import UserError
from sre_bot.slack.manifest import create_app_link, load_manifest
from tests.slack.app_harness import running


async def refusal(slack, folder, config=None, **variables):
    with pytest.raises(UserError) as caught:
        async with running(slack, folder, config, **variables):
            pass
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"SLACK_BOT_TOKEN": ""}, "SLACK_BOT_TOKEN is not set"),
        ({"SLACK_APP_TOKEN": ""}, "SLACK_APP_TOKEN is not set"),
        ({"SLACK_BOT_TOKEN": "xoxp-secret"}, "is a user token (xoxp-…); use the Bot User OAuth Token"),
        ({"SLACK_APP_TOKEN": "xoxb-secret"}, "is a bot token (xoxb-…); use an app-level token"),
        ({"SLACK_BOT_TOKEN": "“xoxb-secret”"}, "is not a Slack token"),
        ({"SLACK_BOT_TOKEN": "xoxb-secret"}, "Slack rejected SLACK_BOT_TOKEN (invalid_auth)"),
        ({"SLACK_APP_TOKEN": "xapp-secret"}, "Slack rejected SLACK_APP_TOKEN (invalid_auth)"),
        ({"SLACK_API_URL": "slack"}, "SLACK_API_URL"),
        ({"SRE_ALERT_CHANNELS": "#alerts,#ops"}, "has not joined #ops; type `/invite @sre-bot`"),
        ({"SRE_ALERT_CHANNELS": "alrts"}, "no open channel alrts; correct SRE_ALERT_CHANNELS"),
        ({"SRE_ALERT_CHANNELS": "C0MISSING01"}, "no open channel C0MISSING01"),
        ({"SRE_ALERT_CHANNELS": "partners"}, "allow it under access.shared_channels"),
    ],
)
async def test_a_wrong_setting_is_one_line_that_names_the_fix(slack, tmp_path, variables, expected):
    slack.workspace.channel("ops", joined=False)
    slack.workspace.channel("partners", shared=True)
    line = await refusal(slack, tmp_path, **variables)
    assert expected in line
    assert "secret" not in line


async def test_a_missing_scope_is_named(slack, tmp_path):
    slack.api.scopes -= {"groups:history", "files:write"}
    assert "lacks groups:history; add the scope" in await refusal(slack, tmp_path)


async def test_an_answer_that_is_not_slacks_is_explained(slack, tmp_path):
    slack.stand_in.intercept = lambda request: web.Response(text="<html>Sign in", content_type="text/html")
    assert "cannot reach Slack" in await refusal(slack, tmp_path)


async def test_alert_channels_go_by_name_or_id_on_any_page(slack, tmp_path):
    slack.api.reads.page_cap = 1
    private, public = slack.workspace.channel("pages", "private"), slack.workspace.channel("ops")
    async with running(slack, tmp_path, SRE_ALERT_CHANNELS=f"#Pages, {public.id}") as rig:
        for channel in (private, public):
            slack.alert(f"[FIRING] Disk full in {channel.name}", channel.id)
        assert {run.place.scope for run in await rig.accepted()} == {private.id, "public"}


def test_access_takes_ids_because_names_can_be_changed():
    with pytest.raises(ValueError, match="Copy member ID"):
        Access(ask=("@dana",))


def test_the_create_app_link_holds_the_manifest():
    manifest = json.loads(URL(create_app_link(), encoded=True).query["manifest_json"])
    assert manifest == load_manifest()
    agent = manifest["features"]["agent_view"]
    assert len(agent["agent_description"]) <= 300
    assert len(agent["suggested_prompts"]) <= 4


@pytest.fixture
async def secure_slack(tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    slack = SlackStandIn()
    runner = web.AppRunner(slack.stand_in.app, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    slack.stand_in.url = f"https://127.0.0.1:{runner.addresses[0][1]}"
    yield slack
    await runner.cleanup()


@asynccontextmanager
async def proxy_to(port):
    """Gives its URL and, for each tunnel, the address that the server sees it come from."""
    tunnels = []

    async def pipe(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def tunnel(reader, writer):
        assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"CONNECT 127.0.0.1:%d " % port)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        tunnels.append(far_writer.get_extra_info("sockname"))
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    async with await asyncio.start_server(tunnel, "127.0.0.1", 0) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", tunnels


@pytest.mark.parametrize("exempt", ["", "127.0.0.1"])
async def test_the_api_and_the_socket_use_the_proxy_and_the_ca(secure_slack, tmp_path, monkeypatch, exempt):
    slack = secure_slack
    async with proxy_to(URL(slack.stand_in.url).port) as (url, tunnels):
        monkeypatch.setenv("HTTPS_PROXY", url)
        network = {"HTTPS_PROXY": url, "NO_PROXY": exempt, "SSL_CERT_FILE": str(tmp_path / "ca.pem")}
        async with running(slack, tmp_path, **network) as rig:
            posted, _ = await rig.investigated()
            socket_peer = slack.sockets.open[0].get_extra_info("peername")
    assert "## Summary" in slack.text(posted)
    assert tunnels == [] if exempt else socket_peer in tunnels and len(tunnels) > 1


async def test_an_untrusted_certificate_names_the_setting(secure_slack, tmp_path):
    assert "set SSL_CERT_FILE" in await refusal(secure_slack, tmp_path)
