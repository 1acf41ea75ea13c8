import os
from datetime import timedelta

import pytest

from sre_bot.config.durations import parse_duration
from sre_bot.config.env_file import assignment
from sre_bot.config.settings import load_settings, settings_from
from sre_bot.domain.base import UserError

CLEAN = "services:\n  checkout:\n    aliases: [café]\nbudgets:\n  time: 2m\n"


def load(tmp_path, content, **variables):
    path = tmp_path / "sre-bot.yaml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return settings_from({"SRE_CONFIG": str(path), **variables}).config


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "---\n" + CLEAN + "access:\n  # ask: [U1]\n",
        CLEAN.replace("2m", "2 minutes"),
        CLEAN.replace("[café]", "café"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    assert load(tmp_path, saved) == load(tmp_path, CLEAN)


def test_a_service_needs_nothing_but_its_name(tmp_path):
    assert list(load(tmp_path, "services:\n  checkout:\n").services) == ["checkout"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("servcies: {}", "servcies: unknown key; did you mean 'services'?"),
        ("services: {a: {alias: [b]}}", "services.a.alias: unknown key; did you mean 'aliases'?"),
        ("services: {owner: {alias: [b]}}", "did you mean 'aliases'?"),
        ("mcp_servers: {}", "did you mean 'mcpServers'?"),
        ("budgets: {cost: 1}\nbudgets: {turns: 2}", "line 2: 'budgets' is given twice"),
        ("budgets:\n\tcost: 1", "line 2 has a tab"),
        ("budgets: {}\nsql:\xa0{}\nalerts: {}", "line 2 has a no-break space"),
        ("sql:\xa0x\nalerts: {}", "line 1 has a no-break space"),
        ("budgets: {time: 5}", "budgets.time: '5' is not a length of time"),
        ("redact: ['(']", "redact.0"),
        ("sources: {a: {type: loki, settings: {LOKI_URL: '${NOPE}'}}}", "${NOPE}, which is not set"),
        (CLEAN.encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, message):
    with pytest.raises(UserError) as raised:
        load(tmp_path, content)
    assert message in str(raised.value)
    assert "sre-bot.yaml" in str(raised.value)


def test_channels_survive_dockers_reading_of_an_env_file():
    assert settings_from({"SRE_ALERT_CHANNELS": "'#alerts, #ops'"}).alert_channels == ("#alerts", "#ops")


@pytest.mark.parametrize("value", ["shop, payments", "*", "it's", 'say "hi"', "a\\b #c", "plain"])
def test_what_init_writes_means_the_same_when_docker_passes_it_on(value, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name, _, raw = assignment("SRE_KUBERNETES_NAMESPACES", value).partition("=")
    monkeypatch.setattr(os, "environ", {name: raw, "DD_SITE": '"datadoghq.eu"', "DD_API_KEY": "'odd"})

    given = load_settings().environment

    assert (given[name], given["DD_SITE"], given["DD_API_KEY"]) == (value, "datadoghq.eu", "'odd")


def test_only_one_pair_of_quotes_is_removed_however_often_settings_are_loaded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"SRE_MCP_TOKEN": """'"abc"'"""})
    assert [load_settings().mcp_token for _ in range(2)] == ['"abc"'] * 2


def test_variables():
    settings = settings_from({"SRE_ALERT_CHANNELS": " #a, C123 ", "SRE_AGENT_MODEL": ""})
    assert (settings.alert_channels, settings.agent_model) == (("#a", "C123"), None)
    with pytest.raises(UserError, match="SRE_HTTP_PORT"):
        settings_from({"SRE_HTTP_PORT": "http"})


def test_durations():
    assert parse_duration("1h 30 min") == parse_duration("1.5H") == timedelta(minutes=90)
