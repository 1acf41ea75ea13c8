from datetime import UTC, datetime, timedelta

import pyarrow as pa
from markdown_it import MarkdownIt

from sre_bot.domain.alert import Alert
from sre_bot.domain.brief import Brief, Curve, Note, Reason, Suspect
from sre_bot.domain.evidence import Evidence, Outcome, Report, Result
from sre_bot.domain.services import ServiceMap
from sre_bot.investigation.agent.briefing import brief_for_model
from sre_bot.reports.brief import render_brief
from sre_bot.reports.chart import render_chart
from sre_bot.reports.sparkline import sparklines
from sre_bot.triage.advise.playbooks import load_playbooks
from sre_bot.triage.brief import make_brief

NOW = datetime(2026, 3, 10, 9, 30, tzinfo=UTC)
AWKWARD = "<!channel> [click](https://example.com/x) \x1b[31m $\\frac 支付 ``` **"


def brief_saying(text, notes=1):
    suspect = Suspect(
        service=text, kind="code", title=text, score=1, confidence="low", reasons=[Reason(text=text)] * 5
    )
    curve = Curve(service=text, metric=text, times=[int(NOW.timestamp())], values=[0])
    return Brief(
        title=text,
        time=NOW,
        service=text,
        environment=text,
        suspects=[suspect, suspect.model_copy()],
        notes=[Note(kind="discussion", text=text)] * notes,
        curves=[curve],
        not_checked=["Loki logs: no answer", text],
    )


def test_other_peoples_text_stays_text():
    brief = brief_saying(AWKWARD)
    text = render_brief(brief)
    assert "<!channel>" not in text and "\x1b" not in text + sparklines(brief)
    assert "<a " not in MarkdownIt().render(text)
    assert render_chart(brief).startswith(b"\x89PNG")


def test_a_long_brief_is_cut_but_still_says_what_was_not_checked():
    brief = brief_saying("word " * 60, notes=100)
    for text in (render_brief(brief), brief_for_model(brief, 8000)):
        assert len(text) <= 8000
        assert "Loki logs: no answer" in text


def test_no_series_no_chart():
    brief = Brief(title="Down", time=NOW)
    assert (render_chart(brief), sparklines(brief)) == (None, "")


async def test_the_past_people_and_runbooks():
    about = {
        "service": "cart",
        "environment": None,
        "url": None,
        "source": "any",
        "time": NOW - timedelta(days=7),
    }
    tables = {
        "history.investigations": [
            about | {"title": "Cart is failing", "cause": "a bad flag", "confirmed": False},
            about | {"title": "Cart is failing", "cause": "a full disk", "confirmed": True},
            about | {"title": "Cart is slow", "cause": "a sale", "confirmed": True},
        ],
        "sre.oncall": [about | {"person": "Bo", "level": 2}, about | {"person": "Ada", "level": 1}],
        "sre.discussions": [
            about | {"kind": "runbook", "author": None, "title": "Running cart", "text": ""},
            about | {"kind": "chat", "author": "cy", "title": None, "text": "cart has a new logo"},
        ],
    }

    async def ask(sql, purpose):
        rows = next(rows for name, rows in tables.items() if name in sql)
        return Evidence(1, sql, purpose, NOW, Result(pa.Table.from_pylist(rows), Report(outcome=Outcome.OK)))

    def providers(signal):
        return {"any": "Any"} if f"sre.{signal}" in tables else {}

    alert = Alert(title="Cart is failing", time=NOW, service="cart")
    brief = await make_brief(alert, ask, providers, ServiceMap(), load_playbooks(), NOW, history=True)
    assert [note.text for note in brief.notes] == [
        "Seen on 3 March; confirmed cause: a full disk",
        "Seen on 3 March; unconfirmed cause: a bad flag",
        "Ada for cart",
        "Running cart",
    ]
