"""What a night in the channel is taken for, through the socket and on a clock that the test moves."""

from datetime import timedelta

import sqlalchemy as sa

from sre_bot.domain.base import utc_now
from sre_bot.store.tables import alerts
from tests.app.bot_harness import firing, http, notification, open_office


class Night:
    def __init__(self):
        self.now = utc_now()
        self.heard = 0

    async def then(self, *_):
        """The reasons given to what was just sent. A minute passes."""
        await self.slack.sockets.settled()
        query = sa.select(alerts.c.reason).order_by(alerts.c.position).offset(self.heard)
        reasons = await self.bot.store.database.read(lambda db: db.scalars(query).all())
        self.heard += len(reasons)
        self.now += timedelta(minutes=1)
        return " ".join(reasons)


def barred(colour, title, text=""):
    return {
        "subtype": "bot_message",
        "bot_id": "B9",
        "attachments": [{"color": colour, "title": title, "text": text}],
    }


async def test_a_night_of_flaps_escalations_and_recoveries():
    night = Night()
    async with open_office(clock=lambda: night.now) as office, office.bot() as night.bot:
        slack = night.slack = office.slack
        then = night.then

        cart, search = slack.alert(firing("cart")), slack.alert(firing("search"))
        assert await then() == "new new"
        assert await then(slack.alert("[RESOLVED] High error rate")) == "nothing_firing"
        assert await then(slack.alert(firing("search").replace("FIRING", "RESOLVED"))) == "recovered"
        assert await then(slack.alert("[RESOLVED] High error rate")) == "recovered"
        await slack.until(lambda: "after 2 min" in slack.text(search) and "after 3 min" in slack.text(cart))

        disk = slack.alert("WARNING: disk on db-1 is at 91%")
        assert await then() == "new"
        assert await then(slack.alert("CRITICAL: disk on db-1 is at 97%")) == "worse"
        assert await then(slack.alert("Paged Sam", thread=disk)) == "remark"

        edited = slack.alert(firing("mailer"))
        assert await then() == "new"
        for status, reason in [("RESOLVED", "recovered"), ("FIRING", "flap"), ("RESOLVED", "recovered")]:
            assert (
                await then(slack.edit(edited, {"text": firing("mailer").replace("FIRING", status)})) == reason
            )

        assert await then(slack.post(barred("good", "Backup failed"))) == "new"
        assert await then(slack.post(barred("good", "Backup failed"))) == "repeat"
        assert await then(slack.post(barred("danger", "Export failed"))) == "new"
        assert await then(slack.post(barred("good", "Export failed"))) == "recovered"

        hook = notification("ledger")
        hook["alerts"][0]["labels"]["severity"] = "warning"
        assert await then(await http(night.bot.port, "/alerts", json=hook)) == "new"
        assert (
            await then(slack.post(barred("danger", "[FIRING:1] HighErrorRate", "service: ledger")))
            == "repeat"
        )
