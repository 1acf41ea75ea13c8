"""kill -9 at seeded random points, with alerts coming by Slack and by webhook, and watches in flight."""

import argparse
import asyncio
import math
import re
import time
from collections import defaultdict

from benchmarks.figures import report
from sre_bot.demo.scenario import load_scenario
from tests.app.bot_harness import open_office
from tests.app.kills import WATCH, kill_repeatedly
from tests.models.script import thorough


class Timed(list):
    """Notes when each request was added."""

    def __init__(self):
        self.times = {}

    def append(self, request):
        super().append(request)
        self.times[id(request)] = time.monotonic()


def ages_of_lost(asked, replied, kills):
    """For each reply that was asked for again, the seconds from its last byte to the kill of its asker.

    The server can finish writing to a process that is dying, so that kill is found by when it asked.
    """
    repeats = defaultdict(list)
    for request in replied:
        repeats[re.search(r"(?:posted|hooked)-\d+-\w", request.prompt)[0], request.turn].append(id(request))
    ages = []
    for lost in (one for requests in repeats.values() for one in requests[:-1]):
        # A request that was on its way can be read a moment after the kill.
        killed = min((kill for kill in kills if kill > asked.times[lost] - 0.5), default=math.inf)
        ages.append(max(0, killed - replied.times[lost]))
    return ages


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    async with open_office(load_scenario(), thorough(turns=3), delay=1.0, watch=WATCH) as office:
        asked = office.model.requests = Timed()
        replies = office.model.finished = Timed()
        kills = []
        damage = await kill_repeatedly(
            office, options.kills, options.seed, within=7, on_kill=lambda: kills.append(time.monotonic())
        )

    name = f"{options.kills} kills, {damage.accepted} alerts and watches"
    report(f"{name}: lost", damage.lost, at_most=0)
    report(f"{name}: doubled", damage.doubled, at_most=0)
    # A kill can land after the model has sent its last byte and before the reply is stored.
    ages = ages_of_lost(asked, replies, kills)
    report(f"{name}: finished model calls", len(replies))
    report(f"{name}: of those, asked for again", len(ages))
    report(f"{name}: longest from such a reply's last byte to the kill", max(ages, default=0), "s", at_most=1)


if __name__ == "__main__":
    asyncio.run(main())
