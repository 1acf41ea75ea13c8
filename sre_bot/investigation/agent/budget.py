"""Whether a run may call the model again."""

import time
from dataclasses import dataclass
from datetime import UTC

from sre_bot.config.budgets import Budgets
from sre_bot.domain.base import Clock
from sre_bot.domain.run import Run, Spend
from sre_bot.store.store import Accounts, Store

_SEARCH_SHARE = 0.7
"""The share of the time limit for queries. The rest is for writing the answer."""
_RESERVED_CALLS = 2
"""One more round of queries, and the answer after it."""


@dataclass(frozen=True)
class NearLimit:
    reason: str
    spent: bool = False
    """There is nothing left even for writing an answer."""


class Budget:
    def __init__(self, budgets: Budgets, run: Run, store: Store, clock: Clock) -> None:
        self._budgets = budgets
        self._run = run
        self._store = store
        self._clock = clock
        self._started = time.monotonic()
        self.seconds = budgets.time.total_seconds()
        self.out_of_time = f"the time limit of {self.seconds:g} s was reached"
        self.was_reached = False

    async def record(self, call: str, model: str, used: Spend) -> None:
        await self._store.add_spend(self._run, call, model, used, self._clock())

    async def limit(self, turns: int, largest_call: Spend) -> NearLimit | None:
        """The limit, if any, that makes the next call the last. Calls are assumed to cost `largest_call`."""
        limits = [limit for limit in await self._spending(largest_call) if limit]
        if turns + 1 >= self._budgets.turns:
            reason = f"the limit of {self._budgets.turns} model calls was reached"
            limits.append(NearLimit(reason, spent=turns >= self._budgets.turns))
        if time.monotonic() - self._started > self.seconds * _SEARCH_SHARE:
            limits.append(NearLimit(self.out_of_time))
        self.was_reached |= bool(limits)
        return max(limits, key=lambda limit: limit.spent, default=None)

    async def has_daily_budget(self) -> bool:
        """Whether today's budget has room. Unlike an investigation's, a person cannot renew it."""
        today = (await self._accounts()).today
        return today.cost < self._budgets.daily_cost and today.tokens < self._budgets.daily_tokens

    async def _accounts(self) -> Accounts:
        midnight = self._clock().astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        return await self._store.accounts(self._run.investigation_id, midnight)

    async def _spending(self, call: Spend) -> list[NearLimit | None]:
        budgets, spent = self._budgets, await self._accounts()
        accounts = [
            ("this investigation's budget", spent.investigation, budgets.cost, budgets.tokens),
            ("today's budget", spent.today, budgets.daily_cost, budgets.daily_tokens),
        ]
        if not self._run.by_person:
            share = 1 - budgets.people_share
            most = budgets.daily_cost * share, round(budgets.daily_tokens * share)
            accounts.append(("today's budget for alerts", spent.alerts_today, *most))
        return [
            limit
            for name, used, cost, tokens in accounts
            for limit in (
                _near_limit(used.cost, call.cost, cost, f"{name} of ${cost:,.2f}"),
                _near_limit(used.tokens, call.tokens, tokens, f"{name} of {tokens:,} tokens"),
            )
        ]


def _near_limit(used: float, call: float, most: float, name: str) -> NearLimit | None:
    if used + _RESERVED_CALLS * call < most:
        return None
    return NearLimit(f"{name} was reached", spent=used >= most)
