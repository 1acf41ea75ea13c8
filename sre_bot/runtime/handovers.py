"""Posts the scheduled handover."""

from dataclasses import dataclass
from datetime import datetime

from sre_bot.config.handover import HandoverSettings
from sre_bot.domain.events import Surface
from sre_bot.investigation.run.reports import read_handover
from sre_bot.store.store import Store

_LAST = "handover:last"


@dataclass(frozen=True)
class ScheduledHandover:
    store: Store
    surface: Surface
    config: HandoverSettings
    channel: str
    scope: str
    """The scope of the handover's channel, which decides the private incidents that it may list."""

    async def post(self, due: datetime) -> None:
        """Covers the time since the last handover that was posted, so that a missed one leaves no gap."""
        last = await self.store.mark(_LAST)
        since = datetime.fromisoformat(last) if last else due - self.config.since
        if since < due:
            handover = await read_handover(self.store, self.scope, since, due)
            await self.surface.announce(f"handover:{due.timestamp():.0f}", handover.render(), self.channel)
            await self.store.save_mark(_LAST, due.isoformat())
