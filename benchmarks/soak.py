"""Memory over thousands of alerts: new ones, related ones, repeats and recoveries."""

import argparse
import asyncio
from statistics import median

from benchmarks.figures import report
from benchmarks.storm import at_rest, company, megabytes
from tests.app.bot_harness import firing, open_office
from tests.models.script import thorough

SERVICES = 10
BATCH = 5 * SERVICES


def growth(sizes):
    """Of medians, since one sample can be 5% off by how lately memory was given back."""
    half = len(sizes) // 2
    return 100 * (median(sizes[half:][-5:]) / median(sizes[:half][-5:]) - 1)


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--alerts", type=int, default=2000)
    batches = parser.parse_args().alerts // BATCH
    sizes, resident = [], []
    async with open_office(company(SERVICES, 1), thorough(turns=3)) as office:
        slack, bot = office.slack, await office.start()
        for batch in range(batches):
            for number in range(SERVICES):
                # An environment of its own keeps each batch from joining the incidents of the last.
                errors, slow = (
                    firing(f"service-{number}", title, f"zone{batch}") for title in ("Errors", "Slow")
                )
                for text in (errors, slow, errors, slow, errors.replace("FIRING", "RESOLVED")):
                    slack.alert(text)
            await slack.sockets.settled()
            await at_rest(bot)
            sizes.append(megabytes(bot))
            resident.append(megabytes(bot, "rss"))
        looks = sum(request.turn == 3 for request in office.model.finished)

    half = len(sizes) // 2
    name = f"{batches * BATCH:,} alerts"
    report(f"{name}: assessments", looks, at_least=batches * SERVICES)
    for count in (1, half, batches):
        report(f"{name}: memory after {count * BATCH:,} (summed PSS)", sizes[count - 1], "MB")
    report(f"{name}: growth over the second half", growth(sizes), "%", at_most=5)
    # PSS also rises when other programs that share our libraries end.
    report(f"{name}: growth over the second half (summed RSS)", growth(resident), "%")


if __name__ == "__main__":
    asyncio.run(main())
