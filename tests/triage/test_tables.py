"""The `analysis` tables, through SQL."""

from datetime import timedelta

from sre_bot.demo.scenario import load_scenario
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Outcome
from tests.triage.brief_harness import serving, shop


async def test_the_briefs_comparisons_can_be_aimed_at_any_service_and_time():
    scenario = load_scenario("pool-exhaustion")
    caller = Caller(now=scenario.world.now, anchor=scenario.alerts[0].fired_at)
    async with serving(scenario) as bench:

        async def read(table, service, more=""):
            return await bench.data.query(f"FROM analysis.{table} WHERE service = '{service}' {more}", caller)

        shifts = await read("shifts", "payment-service")
        calm = await read("shifts", "user-service")
        lately = await read("shifts", "payment-service", "AND since = now() - INTERVAL 3 MINUTE")
        patterns = await read("log_patterns", "payment-service")
        held = await read("concentration", "api-gateway")
        unknown = await read("shifts", "no-such-service")
        future = await read("shifts", "payment-service", "AND since = now() + INTERVAL 1 HOUR")

    errors = next(row for row in shifts.records() if row["metric"] == "errors")
    assert shifts.report.complete and errors["before"] < 0.1 and errors["after"] > 10
    assert timedelta(minutes=25) < scenario.world.now - errors["moved_at"] < timedelta(minutes=35)
    assert calm.records() and all(row["moved_at"] is None for row in calm.records())
    assert next(row for row in lately.records() if row["metric"] == "errors")["before"] > 10
    timeouts = next(row for row in patterns.records() if "PoolTimeout" in row["example"])
    assert timeouts["trend"] and timeouts["after"] > 100 * timeouts["before"]
    failures = [(row["dimension"], row["value"]) for row in held.records() if row["trouble"] == "failures"]
    assert ("path", "/api/checkout") in failures
    assert not unknown.report.complete
    assert future.report.outcome is Outcome.INVALID


async def test_a_flood_of_logs_is_sampled_and_does_not_spoil_the_metrics():
    flooded = shop("""
series:
  - {service: cart, family: errors, levels: {13m: 0.02, 12m: 5}}
logs:
  - {service: cart, level: info, count: 9000, since: 60m, message: "added item {id}"}
  - {service: cart, level: error, count: 100, since: 12m, message: "no space left on device"}
""")
    async with serving(flooded) as bench:
        caller = Caller(now=flooded.world.now)
        shifts = await bench.data.query("FROM analysis.shifts WHERE service = 'cart'", caller)
        patterns = await bench.data.query("FROM analysis.log_patterns WHERE service = 'cart'", caller)

    assert shifts.report.complete
    assert patterns.report.outcome is Outcome.PARTIAL
    assert any(row["trend"] == "new" and "no space" in row["example"] for row in patterns.records())
