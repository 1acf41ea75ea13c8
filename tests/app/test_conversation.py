"""People talk to the whole bot, over the socket."""

import asyncio
import re
from dataclasses import replace
from datetime import timedelta
from urllib.parse import parse_qs, quote, urlsplit

from dbos import DBOS

from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.slack.server import shown
from sre_bot.demo.slack.workspace import BOT_USER, TEAM
from sre_bot.domain.base import utc_now
from tests.app.bot_harness import eventually, firing, http, notification, open_office, opened_threads
from tests.models.script import say


async def reply_to(slack, posted):
    await slack.answered(posted)
    return "\n\n".join(
        shown(each) for each in slack.replies(posted) if each["ts"] > posted.ts and "files" not in each
    )


def permalink(posted):
    return f"<https://acme.slack.com/archives/{posted.channel}/p{posted.ts.replace('.', '')}>"


def share(slack, name, content, text="", media_type="text/plain", thread=None, user="dana"):
    facts = {"name": name, "mimetype": media_type, "size": len(content)}
    slack.api.writes.files[file := f"F{len(slack.api.writes.files) + 1:09d}"] = {**facts, "content": content}
    author = {"user": slack.workspace.user(user).id, "team": TEAM}
    message = {**author, "subtype": "file_share", "text": text, "files": [{"id": file, **facts}]}
    return slack.post(message, "general", thread)


def with_config(**config):
    return replace(load_scenario(), vendors=[], config=config)


async def test_with_no_model_the_usual_questions_get_short_answers_and_drafts_name_nothing_internal():
    scenario = load_scenario("pool-exhaustion")
    async with open_office(scenario) as office, office.bot(SRE_AGENT_MODEL="none"):
        slack = office.slack
        alert = slack.fire(scenario.world, scenario.alerts[0])
        await slack.answered(alert)
        answers = {}
        for question in (
            "hi",
            "who is on call",
            "What is firing right now?",
            "What was deployed or changed in the last two hours?",
            "Which errors are new or growing today?",
            "handover since yesterday",
        ):
            answers[question] = await reply_to(slack, slack.dm(question))
        for request in (
            "catch me up",
            "draft a customer update",
            "write a summary for leadership",
            "file a ticket",
        ):
            answers[request] = await reply_to(slack, slack.mention(request, thread=alert))
        assert slack.api.refused == []

    hello, on_call, alerts, changes, errors, handover, catch_up, customers, leadership, ticket = (
        answers.values()
    )
    assert not any("Top suspect" in each for each in answers.values())
    assert hello.startswith("Hi.")
    assert on_call.startswith("**On call now**")
    assert scenario.alerts[0].title in alerts
    assert changes.startswith("**Changes in the last 2 h")
    assert changes.count("v2.14.0](") == 1, changes
    assert "new at" in errors
    assert "1 open" in handover
    assert ("Firing since" in catch_up, "Suspected: " in catch_up) == (True, True)
    internal = "|".join([*(each.name for each in scenario.world.services), r"\bQ\d", "`", "⚠", r"\bv\d"])
    assert re.findall(internal, customers + leadership) == []
    assert ("**Investigating**" in customers, "not confirmed" in leadership) == (True, True)
    form = urlsplit(re.search(r"\[GitHub\]\((.+?)\)", ticket)[1])
    assert form.path.endswith("/issues/new")
    assert "Suspected cause, not confirmed" in parse_qs(form.query)["body"][0]


async def test_dms_share_context_and_only_the_person_just_answered_follows_up_without_a_mention():
    async with open_office(script=lambda _: say("Ada is.")) as office, office.bot():
        slack, asked = office.slack, office.model.requests
        await slack.answered(slack.dm("who is on call for ledger?"))
        await slack.answered(slack.dm("and who is their backup?"))
        assert re.search(r"on call for ledger\?.*Ada is\..*their backup", asked[-1].prompt, re.DOTALL)
        await slack.answered(slack.dm("who owns the queue?", user="sam"))
        assert "ledger" not in asked[-1].prompt

        thread = slack.mention("hi", "general")
        await slack.answered(thread)
        await slack.answered(slack.say("and tomorrow?", thread=thread))
        calls = len(asked)
        for text in ("thanks!", "I will go and wake her", "Sam, can you take this?", "what about Friday?"):
            slack.say(text, thread=thread)
            await slack.sockets.settled()
        assert await reply_to(slack, slack.mention("ack", thread=thread)) == "👍"
        assert (len(asked), len(slack.replies(thread))) == (calls, 3)

        await slack.answered(slack.mention("who is on call on Friday?", thread=thread))
        slack.say("why do you ask?", thread=thread, user="sam")
        await slack.sockets.settled()
        slack.say("are you free then?", thread=thread)
        await slack.answered(slack.mention("thank you", thread=thread))
        assert (len(asked), len(slack.replies(thread))) == (calls + 1, 5)


async def test_an_incident_channel_finds_its_incident_and_a_private_one_only_reads_it():
    async with open_office(script=lambda _: say("Noted.")) as office, office.bot() as bot:
        slack = office.slack
        slack.workspace.user("visitor", "guest")
        slack.workspace.channel("war", "private")
        alert = slack.alert(firing("checkout"))
        await slack.answered(alert)
        await slack.answered(slack.alert(firing("search", "Slow queries")))
        assert "which incident" in await reply_to(slack, slack.mention("catch me up", "general"))

        for text in (
            f"Moving here from {permalink(alert)}",
            "The root cause was an expired certificate.",
            "We should alert on certificate expiry. We should grab lunch.",
        ):
            slack.say(text, "inc-42")
        slack.say("The root cause was your incompetence.", "inc-42", user="visitor")
        catch_up = await reply_to(slack, slack.mention("Catch me up", "inc-42"))
        assert ("High error rate" in catch_up, "expired certificate" in catch_up) == (True, True)
        postmortem = await reply_to(slack, slack.mention("draft the postmortem", "inc-42"))
        assert re.search("as a responder gave it.*expired certificate", postmortem)
        assert "alert on certificate expiry" in postmortem
        assert re.findall("lunch|incompetence", catch_up + postmortem) == []

        await slack.answered(slack.mention("who said that?", "inc-42"))
        assert re.search("High error rate.*dana: The root cause", office.model.requests[-1].prompt, re.DOTALL)

        assert "never about one" in await reply_to(slack, slack.mention("This channel is for the incident"))
        offered = await reply_to(slack, slack.mention("This channel is for the incident", "war"))
        assert re.search(r"Slow queries \(search, prod, firing since \d\d:\d\d UTC\)", offered)
        told = await reply_to(slack, slack.mention("This channel is for the search incident", "war"))
        assert "now about “Slow queries”" in told
        assert "Slow queries" in await reply_to(slack, slack.mention("catch me up", "war"))
        await slack.answered(slack.mention("did the Initech deal cause it?", "war"))
        assert "Slow queries" in office.model.requests[-1].prompt
        public = await bot.store.database.read(
            lambda db: db.exec_driver_sql(
                "SELECT text FROM runs, investigations i WHERE i.id = investigation_id AND scope = 'public'"
            ).all()
        )
        assert "Initech" not in str(public)


async def test_files_links_and_trace_ids_are_read_through_the_sources_or_named_as_unread():
    scenario = load_scenario("pool-exhaustion")
    async with open_office(scenario) as office, office.bot(SRE_AGENT_MODEL="none"):
        slack, bot = office.slack, f"<@{BOT_USER}>"
        log = b"\xef\xbb\xbf" + b"ERROR pool timeout password=hunter2hunter2\r\n" * 3
        read = await reply_to(slack, share(slack, "app.log", log, bot))
        assert ("pool timeout" in read, "hunter2" in read, "3 rows" in read) == (True, False, True)
        seen = await reply_to(slack, share(slack, "graph.png", b"\x89PNG", bot, "image/png"))
        assert re.search("did not look at `graph.png`.*cannot be redacted", seen)

        now = int(scenario.world.now.timestamp() * 1000)
        search = f"query={quote('status:error')}&amp;from_ts={now - 900_000}&amp;to_ts={now}"
        logs = await reply_to(slack, slack.dm(f"<https://app.datadoghq.com/logs?{search}|these>"))
        assert re.search(r"The linked log search:\*\* [\d,]+ rows", logs)
        other = await reply_to(slack, slack.dm(f"<{slack.stand_in.url}/never-fetched>"))
        assert "I never open links" in other

        slack.api.scopes.remove("files:read")
        assert "lacks the scope `files:read`" in await reply_to(slack, share(slack, "app.log", log, bot))


async def test_a_services_alerts_go_to_its_channel_and_its_group_is_mentioned_once():
    services = {"checkout": {"slack_channel": "#team-checkout", "slack_group": "S0CHECKOUT"}}
    async with open_office(with_config(services=services)) as office:
        slack = office.slack
        slack.workspace.channel("team-checkout", "private")
        async with office.bot(SRE_AGENT_MODEL="none") as bot:
            await http(bot.port, "/alerts", json=notification("checkout"))
            [thread] = await slack.until(lambda: opened_threads(slack, "team-checkout"))
            await slack.until(lambda: "<!subteam^S0CHECKOUT>" in slack.text(thread))
            await http(bot.port, "/alerts", json=notification("checkout", name="HighLatency"))
            assert "HighErrorRate" in await reply_to(slack, slack.mention("catch me up", thread=thread))
            assert "HighErrorRate" not in await reply_to(slack, slack.mention("handover"))

    assert (slack.text(thread).count("subteam"), opened_threads(slack)) == (1, [])


async def test_a_scheduled_handover_is_posted_once_and_goes_back_to_the_last():
    config = {"schedule": "0 9 * * mon", "time_zone": "Europe/Berlin", "slack_channel": "#oncall"}
    async with open_office(with_config(handover=config)) as office:
        slack = office.slack
        room = slack.workspace.channel("oncall")
        async with office.bot(SRE_AGENT_MODEL="none") as bot:
            await slack.answered(slack.alert(firing("checkout")))
            schedule = await DBOS.get_schedule_async("handover")
            assert (schedule["schedule"], schedule["cron_timezone"]) == ("0 9 * * mon", "Europe/Berlin")
            await asyncio.to_thread(DBOS.trigger_schedule, "handover")
            await eventually(lambda: bot.store.mark("handover:last"))
            later = utc_now() + timedelta(hours=12)
            for _ in range(2):
                await bot.queues.handlers.handover.post(later)

    first, second = map(shown, room.top_level())
    assert ("last 7 days: 1 incident, 1 firing" in first, "High error rate" in first) == (True, True)
    assert "last 12 h: 1 incident, 0 firings, 1 open" in second


async def test_a_model_translates_commands_reads_what_was_pasted_and_sees_a_screenshot_only_if_allowed():
    english = {
        "Zwei Stunden stummschalten": "mute 2h",
        "状況を教えて": "Catch me up",
        "¿Quién lo cambió?": "Who changed it?",
    }

    def script(request):
        if request.system.startswith("Translate"):
            return say(english[request.prompt])
        return say("pool at 97% password=hunter2hunter2" if "screenshot for" in request.system else "Noted.")

    async with open_office(with_config(access={"screenshots": True}), script) as office, office.bot() as bot:
        slack, asked = office.slack, office.model.requests
        alert = slack.alert(firing("checkout"))
        await slack.answered(alert)
        calls = len(asked)
        assert "Muted until" in await reply_to(
            slack, slack.mention("Zwei Stunden stummschalten", thread=alert)
        )
        assert "Firing since" in await reply_to(slack, slack.mention("状況を教えて", thread=alert))
        assert len(asked) == calls + 2
        await slack.answered(slack.say("¿Quién lo cambió?", thread=alert))
        assert re.search("¿Quién lo cambió.*language of the question", asked[-1].prompt, re.DOTALL)

        share(slack, "app.log", b"ERROR disk is full token=ghp_" + b"a1B2" * 9, thread=alert, user="sam")
        await slack.answered(slack.mention("what does that log say?", thread=alert))
        assert re.search("<pasted>.*disk is full", asked[-1].prompt, re.DOTALL)
        await slack.answered(share(slack, "graph.png", b"\x89PNG", f"<@{BOT_USER}>", "image/png"))
        assert '"image/png"' in asked[-2].raw
        assert re.search("<pasted>.*as the model read it.*pool at 97%", asked[-1].prompt, re.DOTALL)
        assert (await bot.store.spent()).tokens > 0

    assert not any(re.search("a1B2a1B2|hunter2", each.raw) for each in asked)


async def test_reports_wait_for_no_question_and_a_catch_up_keeps_the_cause_through_much_talk():
    released = asyncio.Event()

    def script(request):
        return say(
            "Ada is.", before_event=(lambda _: released.wait()) if "ledger" in request.prompt else None
        )

    async with open_office(script=script) as office, office.bot():
        slack = office.slack
        alert = slack.alert(firing("checkout"))
        await slack.answered(alert)
        slack.mention("who owns the ledger?", thread=alert)
        await slack.until(lambda: "ledger" in office.model.requests[-1].prompt)
        slack.say("It turned out to be a bad certificate.", thread=alert, user="sam")
        for number in range(8):
            slack.say(f"Paged team {number}.", thread=alert, user="sam")
        catch_up = await reply_to(slack, slack.mention("catch me up", thread=alert))
        slack.api.accepted.clear()
        assert "**Investigating**" in await reply_to(
            slack, slack.mention("draft a customer update", thread=alert)
        )
        assert "conversations.replies" not in dict(slack.api.accepted)
        released.set()
        await slack.answered(alert)
    assert re.search(r"- .*bad certificate.*team 3.*team 7.*And 3 more", catch_up, re.DOTALL)


async def test_a_spent_budget_offers_to_go_on_once():
    def script(_):
        return say("Ada is.", input_tokens=60_000)

    async with open_office(with_config(budgets={"tokens": 50_000}), script) as office, office.bot():
        slack, asked = office.slack, office.model.requests
        thread = slack.mention("who owns the ledger?")
        assert "Go on" not in await reply_to(slack, thread)
        spent = await reply_to(slack, slack.mention("and who owns the queue?", thread=thread))
        assert ("50,000 tokens was reached" in spent, "Go on" in spent, len(asked)) == (True, True, 1)

        for _ in range(2):
            await slack.press(thread, "Go on")
        await slack.until(lambda: slack.text(thread).count("Ada is.") == 2)
        await slack.answered(thread)

    assert (len(asked), "who owns the queue?" in asked[-1].prompt) == (2, True)


async def test_a_question_after_the_rollback_is_not_told_to_roll_back():
    scenario = load_scenario()
    async with open_office(scenario) as office, office.bot(SRE_AGENT_MODEL="none"):
        slack = office.slack
        alert = slack.fire(scenario.world, scenario.alerts[0])
        await slack.answered(alert)
        assert "Do now:* Roll" in slack.text(alert)
        slack.mention("I rolled back", thread=alert)
        await slack.until(lambda: "**Watching**" in slack.text(alert))
        asked = slack.mention("why is it failing?", thread=alert)
        await slack.until(lambda: "The brief above is fresh" in slack.text(alert))
        reply = await reply_to(slack, asked)
    assert ("Top suspect" in reply, "Do now" in reply) == (True, False)
