"""Uses each feature through Slack, the CLI and MCP, at a usual size and with ten times as much.

Each call to Slack or a vendor takes 100 ms. A figure counts only if the answer is right.
"""

import argparse
import asyncio
import json
import sys
from urllib.parse import quote

from benchmarks import features_shop as shops
from benchmarks.features_shop import shop
from benchmarks.features_user import open_user
from sre_bot.demo.slack.workspace import BOT_USER
from sre_bot.demo.vendors import post_of
from tests.app.bot_harness import firing
from tests.app.test_conversation import share
from tests.models.script import say

BLAMED = r"checkout: [^\n]*after deploy [^\n]*v2\.0\.0"


async def alert(user, *wanted, feature="alert"):
    post = post_of(user.world, user.world.monitors[0])
    return await user.posting(feature, lambda: user.slack.post(post), BLAMED, *wanted)


async def latest_id(user):
    return json.loads((await user.shell.run("history", "--format", "json", "--limit", "1"))[0])[0]["id"]


async def thread(messages):
    """Messages in the incident's thread, by a tenth as many people. One in 50 is an action item."""
    async with open_user(shop()) as user:
        await user.start()
        card = await alert(user)
        items = [f"Action item: add test number {number}." for number in range(messages // 50)]
        talk = [*shops.chatter(messages - len(items) - 1), *items, "The root cause was an empty cart."]
        shops.add_talk(user.slack, card, talk, people=messages // 10)
        await user.ask("catch-up", "Catch me up", "Firing since", "an empty cart", thread=card)
        await user.ask("customer update", "Draft a customer update", "Investigating|Identified", thread=card)
        await user.ask("leadership summary", "Write a summary for leadership", "not confirmed", thread=card)
        await user.ask("ticket", "File a ticket", "/issues/new", thread=card)
        written = ["an empty cart", *(item.removeprefix("Action item: add") for item in items)]
        await user.ask("postmortem", "Draft the postmortem", *written, thread=card)
        await user.command("postmortem", ["postmortem"], *written)
        await user.ask("owner", "I'm on it", "owner|yours", thread=card)
        await user.ask("mute", "mute 2h", "Muted until", thread=card)
        await user.ask("stop", "stop", "(?i)nothing", thread=card)
        await user.ask("sources", "What can you see?", "Datadog", thread=card)
        await user.ask("correction", "It's not the deploy", "Ruled out: checkout deploy `v2", thread=card)
        return user.uses


async def busy(seconds):
    """Seconds that a model takes over a colleague's question in the same thread."""

    def model(request):
        return say("Ada does.", before_event=wait_once if "ledger" in request.prompt else None)

    async def wait_once(_):
        await asyncio.sleep(waits.pop() if waits else 0)

    waits = [seconds]
    async with open_user(shop(), model) as user:
        await user.start()
        card = await alert(user)
        user.slack.mention("Who owns the ledger?", thread=card, user="sam")
        await user.slack.until(lambda: not waits)
        await user.ask("catch-up", "Catch me up", "Firing since", thread=card)
        return user.uses


async def incident(alerts):
    """Firings and recoveries of a second alert of the incident."""
    async with open_user(shop()) as user:
        await user.start()
        slack, card = user.slack, await alert(user)
        slack.stand_in.latency, latency = 0, slack.stand_in.latency
        for _ in range(alerts):
            text = firing("checkout", "Pod is not ready")
            slack.alert(text)
            slack.alert(text.replace("FIRING", "RESOLVED"))
            await slack.sockets.settled()
        await user.reply_to(slack.mention("Who is on call?", thread=card))
        await user.rest()
        slack.stand_in.latency = latency
        await user.press("Queries", card, "SELECT")
        await user.press("Right", card, "confirmed by")
        await user.press("Approve", card, "(?i)approved")
        await user.ask("catch-up", "Catch me up", "Firing since", "Pod is not ready", thread=card)
        await user.ask("postmortem", "Draft the postmortem", BLAMED, "Pod is not ready", thread=card)
        await user.press("Wrong", card, "Ruled out")
        await user.press("Look again", card, "The last answer was marked wrong.*No model")
        found = await latest_id(user)
        await user.command("show", ["show", found], BLAMED, "Pod is not ready")
        await user.command("postmortem", ["postmortem", found], "Pod is not ready")
        return user.uses


async def history(count):
    """Stored incidents, over 100 days."""
    async with open_user(shop()) as user:
        await user.start()
        slack = user.slack
        first = slack.alert(firing("checkout"))
        await user.reply_to(first)
        await user.reply_to(slack.alert(firing("checkout").replace("FIRING", "RESOLVED"), thread=first))
        await user.rest()
        await asyncio.to_thread(shops.copy_into_the_past, user.office.variables, count - 1)
        total = f"{count:,}".replace(",", ",?")
        for table in ("history.investigations", "history.firings"):
            await user.query(
                table, f"SELECT count(*) FROM {table} WHERE time > now() - INTERVAL 120 DAY", total
            )
        await user.command("usage", ["usage", "--since", "120d"], total)
        await user.ask("handover of a week", "Handover", r"\d+ incidents.*Noisiest", channel="general")
        await user.ask("handover of all", "Handover since 120d", f"{total} incidents", channel="general")
        await user.command("handover of all", ["handover", "--since", "120d"], f"{total} incidents")
        await user.command("history", ["history"], "High error rate")
        await user.command("postmortem", ["postmortem"], "Postmortem: High error rate")
        await user.tool("brief with a past", "brief", {"service": "checkout"}, BLAMED, "Before")
        again = firing("checkout", environment="staging")
        await user.posting("alert with a past", lambda: slack.alert(again), "Firing")
        tie = "This channel is for the checkout incident"
        await user.ask("tie a channel", tie, "now about", channel="war")
        await user.ask("catch-up in that channel", "Catch me up", "Firing since", channel="war")
        return user.uses


async def facts(count):
    """Remembered facts, half of them for the whole team."""

    def model(request):
        return say("It is the import." if "02:00 import" in request.prompt else "I was told nothing.")

    async with open_user(shop(), model) as user:
        told = [(text, (f"app-{at}",) * (at % 2)) for at, text in enumerate(shops.fact_texts(count - 2))]
        oldest = ("Errors spike during the 02:00 import", ("checkout",))
        await shops.add_facts(user.office.variables, [oldest, *told])
        await user.start()
        await user.ask("remember", "Remember that checkout is slow on Mondays", f"fact {count}, for checkout")
        await user.ask("list", "What do you remember?", "slow on Mondays", f"{count - 40} older")
        await user.ask("list some", "What do you remember about checkout?", "02:00 import.*Mondays")
        await user.ask("forget", f"Forget {count}", "Forgotten: checkout is slow")
        await user.ask("question", "When do errors spike in checkout?", "It is the import", channel="general")
        await alert(user, "02:00 import")
        await user.command("brief", ["triage", "--service", "checkout"], BLAMED, "02:00 import")
        await user.tool("brief", "brief", {"service": "checkout"}, BLAMED, "02:00 import")
        return user.uses


async def runbooks(count):
    """Runbooks in a folder."""
    async with open_user(shop(runbooks=["runbooks/"])) as user:
        (user.shell.folder / "runbooks").mkdir()
        for path, text in shops.runbook_pages(count).items():
            (user.shell.folder / path).write_text(text)
        return await briefs_with_runbook(user)


async def repository(count):
    """Runbooks in a repository."""
    place = {"repository": "ops", "path": "runbooks"}
    async with open_user(shop(pages=shops.runbook_pages(count), runbooks=[place])) as user:
        return await briefs_with_runbook(user)


async def briefs_with_runbook(user):
    page = r"checkout\.md"
    await user.start()
    await alert(user, page)
    await user.stop()
    await user.command("brief", ["triage", "--service", "checkout"], BLAMED, page)
    await user.tool("first brief", "brief", {"service": "checkout"}, BLAMED, page)
    await user.tool("next brief", "brief", {"service": "checkout"}, BLAMED, page)
    return user.uses


async def services(count):
    """Services, each deployed in the last few hours."""
    async with open_user(shop(services=count)) as user:
        await user.start()
        last = f"service-{count - 2}"
        for feature, question, wanted in (
            ("who is on call", "Who is on call?", "On call now"),
            ("what is firing", "What is firing?", "checkout error rate"),
            ("what changed", "What changed?", r"v2\.0\.0"),
            ("new errors", "Any new errors?", "KeyError"),
            ("bad deploy", "Is the checkout deploy healthy?", r"\*Worse"),
            ("good deploy", f"Is the {last} deploy healthy?", rf"Healthy.*{last}.*v1\.1\.0"),
        ):
            await user.ask(feature, question, wanted, channel="general")
        await user.stop()
        await user.command("bad deploy", ["check", "--service", "checkout"], r"\*Worse")
        seen = rf'"service": "{last}"[^}}]*"latency": true, "logs": true'
        await user.command("status", ["status", "--format", "json"], seen, r'\A(?!.*"logs": null)')
        await user.tool("brief of all", "brief", {}, BLAMED)
        await user.tool("describe", "describe", {}, r"analysis\.shifts|shifts")
        return user.uses


async def logs(lines):
    """The service's log lines in an hour, with a trace of a hundredth as many spans."""
    async with open_user(shop(log_lines=lines, spans=lines // 100)) as user:
        await user.start()
        card = await alert(user)
        found = await latest_id(user)
        await user.ask("watch", "I rolled back, tell me when it recovers", r"\*\*Watching", thread=card)
        now = int(user.world.now.timestamp() * 1000)
        search = (
            f"query={quote('service:checkout status:error')}&amp;from_ts={now - 1_200_000}&amp;to_ts={now}"
        )
        link = f"<https://app.datadoghq.com/logs?{search}>"
        await user.ask("pasted link", link, "no total in cart", "newest 1,000 rows", channel="general")
        trace = next(span.trace_id for span in user.world.spans if span.resource == "POST /bulk")
        await user.ask("pasted trace", f"trace {trace}", f"{lines // 100} rows", "/bulk", channel="general")
        await user.stop()
        for table, wanted in (
            ("shifts", "error"),
            ("log_patterns", "no total in cart"),
            ("concentration", "acme"),
        ):
            await user.query(f"analysis.{table}", f"FROM analysis.{table} WHERE service = 'checkout'", wanted)
        case = str(user.shell.folder / "case")
        await user.command("export", ["export", found, "--to", case], "case")
        await user.command("eval", ["eval", case, "--model", "none", "--format", "json"], BLAMED)
        return user.uses


async def files(kilobytes):
    """Kilobytes in a pasted log file."""
    async with open_user(shop()) as user:
        await user.start()
        for feature, size in (("pasted file", kilobytes * 1000), ("file 20 times that", kilobytes * 20_000)):
            content = shops.log_file(size)
            await user.posting(
                feature,
                lambda content=content: share(user.slack, "app.log", content, f"<@{BOT_USER}>"),
                "the ledger is read-only",
                r"\A(?!.*user\d+@example)",
            )
        return user.uses


USUAL_SIZES = {
    thread: 100,
    busy: 1,
    incident: 20,
    history: 500,
    facts: 100,
    runbooks: 50,
    repository: 50,
    services: 20,
    logs: 5000,
    files: 100,
}


def print_uses(usual, larger):
    print(f"{'':<32}{'seconds':>16}{'CPU seconds':>16}{'vendor calls':>16}{'Slack calls':>16}")
    for name, small in usual.items():
        large = larger[name]
        figures = [
            f"{getattr(small, part):{form}} → {getattr(large, part):{form}}"
            for part, form in (("seconds", ".2f"), ("cpu", ".2f"), ("vendor_calls", ""), ("slack_calls", ""))
        ]
        print(f"{name:<32}{''.join(f'{each:>16}' for each in figures)}", flush=True)
        for size, use in (("usual", small), ("larger", large)):
            if use.lacks:
                print(f"  WRONG at the {size} size: {use.lacks[:3]} not in {use.answer[:300]!r}")


async def main():
    jobs = {job.__name__: job for job in USUAL_SIZES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=jobs, action="append")
    is_right = True
    for name in parser.parse_args().only or jobs:
        job = jobs[name]
        size = USUAL_SIZES[job]
        print(f"\n{name}, {size:,} → {10 * size:,}. {job.__doc__}", flush=True)
        usual, larger = await job(size), await job(10 * size)
        print_uses(usual, larger)
        is_right &= not any(use.lacks for use in (*usual.values(), *larger.values()))
    sys.exit(0 if is_right else "Some answers were wrong.")


if __name__ == "__main__":
    asyncio.run(main())
