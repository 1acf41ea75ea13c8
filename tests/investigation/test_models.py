import asyncio
import ssl

import pytest
from aiohttp import web

from sre_bot.config.settings import settings_from
from sre_bot.domain.base import UserError
from sre_bot.investigation.models import model_names, read_prompt
from tests.investigation.investigator_harness import ERRORS, open_rig
from tests.models.script import Refusal, assess, assessment, in_turn, query
from tests.models.server import KEY, ModelServer
from tests.sources.http.proxy import tunnel

WORKS = in_turn(query(ERRORS), assess(assessment(1)))


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, []),
        ({"OPENAI_API_KEY": "k"}, ["openai:gpt-6.3-astra"]),
        ({"OPENAI_API_KEY": "k", "ANTHROPIC_API_KEY": "k"}, ["anthropic:claude-opus-5-6"]),
        ({"ANTHROPIC_API_KEY": "k", "SRE_AGENT_MODEL": "None"}, []),
        ({"SRE_AGENT_MODEL": "ollama:qwen3:8b", "SRE_FALLBACK_MODEL": "a:b"}, ["ollama:qwen3:8b", "a:b"]),
    ],
)
def test_the_choice_of_model(variables, expected):
    assert list(model_names(settings_from(variables)).values()) == expected


@pytest.mark.parametrize(
    ("variables", "advice"),
    [
        ({"SRE_AGENT_MODEL": "claude-opus"}, "provider:model"),
        ({"SRE_AGENT_MODEL": "antropic:claude-opus-5-6"}, "antropic"),
        ({"SRE_AGENT_MODEL": "anthropic:claude-opus-5-6"}, "ANTHROPIC_API_KEY"),
        (
            {"SRE_AGENT_MODEL": "ollama:qwen3", "SRE_FALLBACK_MODEL": "mistral:large"},
            "SRE_FALLBACK_MODEL.*install",
        ),
        ({"SRE_AGENT_MODEL": "ollama:qwen3", "OLLAMA_BASE_URL": "localhost:1"}, "must begin with http"),
        ({"SRE_AGENT_MODEL": "ollama:qwen3", "SRE_PROMPT_FILE": "no-such.md"}, "SRE_PROMPT_FILE"),
    ],
)
async def test_a_bad_setting_is_one_clear_line(tmp_path, variables, advice):
    with pytest.raises(UserError, match=advice) as raised:
        async with open_rig(tmp_path, variables=variables) as rig:
            await rig.investigator.prepare()
    assert "\n" not in str(raised.value)


def test_the_prompt_can_be_replaced(tmp_path):
    assert "read-only" in read_prompt(settings_from({}))
    (tmp_path / "own.md").write_text("Answer in Danish.", encoding="utf-8-sig")
    assert read_prompt(settings_from({"SRE_PROMPT_FILE": str(tmp_path / "own.md")})) == "Answer in Danish."


@pytest.mark.parametrize("name", ["ollama:qwen3:8b", "deepseek:deepseek-v4-pro", "alibaba:qwen3-max"])
async def test_another_provider_needs_only_its_name_key_and_address(tmp_path, name):
    family = name.partition(":")[0].upper()
    async with open_rig(tmp_path, WORKS) as rig:
        own = {f"{family}_BASE_URL": f"{rig.model.url}/v1", f"{family}_API_KEY": KEY}
        rig.settings = settings_from({"SRE_AGENT_MODEL": name, **own})
        async with rig.restarted() as investigator:
            view = await rig.play(investigator=investigator)
    assert view.answer.usage.model == name and not view.answer.caveats
    assert {request.body.get("tool_choice") for request in rig.model.requests} <= {"auto", None}


async def test_a_gateway_with_no_responses_api_and_no_streaming_works_and_is_remembered(tmp_path):
    def gateway(request):
        if request.wire == "responses":
            return Refusal(404, "Not Found")
        return (
            Refusal(400, "stream is not supported with tools")
            if request.body.get("stream")
            else WORKS(request)
        )

    async with open_rig(tmp_path, gateway, variables={"SRE_AGENT_MODEL": "openai:qwen3-coder"}) as rig:
        assert not (await rig.play()).answer.caveats
        rig.model.requests.clear()
        view = await rig.play()
    assert len(rig.model.requests) == 2 and view.answer.usage.turns == 2


async def test_an_outage_carries_on_with_the_fallback_from_where_it_was(tmp_path):
    def script(request):
        down = request.wire == "anthropic" and request.turn
        return Refusal(529, "Overloaded", "overloaded_error") if down else WORKS(request)

    async with open_rig(tmp_path, script, variables={"SRE_FALLBACK_MODEL": "openai-chat:gpt-5.2"}) as rig:
        view = await rig.play()
    assert [(request.wire, request.turn) for request in rig.model.finished] == [("anthropic", 0), ("chat", 1)]
    assert view.answer.usage.model == "openai-chat:gpt-5.2"
    assert view.answer.caveats == ("The model anthropic:claude-opus-5-6 failed (HTTP 529, Overloaded).",)


async def test_a_reply_that_breaks_off_is_asked_for_again(tmp_path):
    async def drop(data):
        if "Unknown" in data:
            raise RuntimeError("the server died")

    replies = [assess(assessment(1), before_event=drop), assess(assessment(1, summary="Written anew [Q1]."))]
    async with open_rig(tmp_path, lambda _: replies.pop(0)) as rig:
        view = await rig.play()
    assert view.answer.body.summary.text == "Written anew." and not view.answer.caveats
    assert view.state.attempt == 2


@pytest.mark.parametrize("when", ["before its reply", "in the middle"])
async def test_a_call_that_hangs_is_made_again_within_the_time_limit(tmp_path, when):
    async def stall(data):
        if "Unknown" in data:
            await asyncio.sleep(60)

    async def script(_):
        if len(rig.model.requests) > 1:
            return assess(assessment(1, summary="Written anew [Q1]."))
        if when == "before its reply":
            await asyncio.sleep(60)
        return assess(assessment(1), before_event=stall)

    async with open_rig(tmp_path, script, budgets={"time": "5s"}) as rig:
        view = await rig.play()
    assert view.answer.body.summary.text == "Written anew." and not view.answer.caveats


async def test_the_model_is_reached_through_a_proxy_with_a_custom_ca(tmp_path, monkeypatch, certificate):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(*certificate)
    runner, seen = web.AppRunner(ModelServer(WORKS, "anthropic", 0).app()), []
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    address = f"127.0.0.1:{runner.addresses[0][1]}"
    async with tunnel(seen) as proxy:
        network = {"https_proxy": f"http://{proxy}", "no_proxy": "", "NO_PROXY": ""}
        for name, value in (network | {"SSL_CERT_FILE": str(certificate[0])}).items():
            monkeypatch.setenv(name, value)
        own = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": f"https://{address}"}
        async with open_rig(tmp_path, variables=own) as rig:
            view = await rig.play()
    await runner.cleanup()
    assert set(seen) == {address} and not view.answer.caveats


async def test_with_no_model_left_the_brief_stands_with_the_true_reason(tmp_path, caplog):
    async with open_rig(
        tmp_path, lambda _: Refusal(401, f"key {KEY} was revoked", "authentication_error")
    ) as rig:
        alert = await rig.play()
        question = await rig.play(await rig.accept("question", "who is on call for checkout?"))
    assert "## Mitigation" in alert.text and question.state.brief
    for view in (alert, question):
        assert "HTTP 401" in view.text and "was revoked" in view.text and "No model is set" not in view.text
    assert KEY not in alert.text + caplog.text and len(rig.model.requests) == 2


@pytest.mark.parametrize("wire", ["responses", "chat"])
async def test_openai_is_told_not_to_store_requests(tmp_path, wire):
    async with open_rig(tmp_path, WORKS, wire) as rig:
        await rig.play()
    assert [request.body["store"] for request in rig.model.requests] == [False, False]


async def test_a_gateway_that_does_not_know_store_is_asked_without_it(tmp_path):
    def gateway(request):
        return Refusal(400, 'Unknown name "store"') if "store" in request.body else WORKS(request)

    async with open_rig(tmp_path, gateway, "chat") as rig:
        assert not (await rig.play()).answer.caveats


async def test_an_anthropic_gateway_that_cannot_stream_is_asked_without_streaming(tmp_path):
    def gateway(request):
        return Refusal(400, "streaming is not supported") if request.body.get("stream") else WORKS(request)

    async with open_rig(tmp_path, gateway) as rig:
        view = await rig.play()
    assert not view.answer.caveats and view.answer.usage.turns == 2
