"""kill -9 at seeded random points, with alerts coming by Slack and by webhook."""

import argparse
import asyncio

from benchmarks.figures import report
from sre_bot.demo.scenario import load_scenario
from tests.bot.kills import kill_repeatedly
from tests.bot.office import open_office, opened_threads
from tests.models.script import thorough


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    async with open_office(load_scenario(), thorough(turns=3), delay=1.0) as office:
        damage = await kill_repeatedly(office, options.kills, options.seed, within=7)

        # A webhook can be stored, and so answered, without its sender hearing of it.
        looks = 2 * options.kills + len(opened_threads(office.slack))

    name = f"{options.kills} kills, {damage.accepted} alerts"
    report(f"{name}: lost", damage.lost, at_most=0)
    report(f"{name}: doubled", damage.doubled, at_most=0)
    # A kill can land after the model has sent its last byte and before the reply is stored.
    report(f"{name}: finished model calls beyond four an alert", len(office.model.finished) - 4 * looks)


if __name__ == "__main__":
    asyncio.run(main())
