"""Kinds of fault, and changes that are and are not to blame, on a shop where web calls cart calls ledger."""

from dataclasses import replace

import pytest

from sre_bot.config.settings import settings_from
from sre_bot.demo.history import remember
from sre_bot.demo.script import EarlierScript
from sre_bot.reports.brief import render_brief
from sre_bot.sources.history import history_source
from sre_bot.sql.layer import DataLayer
from sre_bot.store.store import open_store
from sre_bot.triage.write.verdict import assessment_from
from tests.triage.brief_harness import Bench, brief_of, serving, shop

CART_FAILS = """
series:
  - {service: cart, family: errors, levels: {13m: 0.02, 12m: 5}}
  - {service: web, family: errors, levels: {12m: 0.02, 11m: 4}}
"""
HARMLESS_DEPLOY = """
commits:
  cart:
    - {ago: 9d, author: ada, message: Start, version: v1.0.0, deployed: 8d, files: {cart/labels.py: "EMPTY = 'Empty'"}}
    - {ago: 40m, author: bo, message: Reword, version: v1.0.1, deployed: 15m, files: {cart/labels.py: "EMPTY = 'None'"}}
"""  # noqa: E501
FAILING_CODE = """
errors:
  - service: cart
    type: KeyError
    message: "'currency'"
    endpoint: POST /cart
    users: 40
    frames: [{path: /srv/cart/totals.py, line: 2, function: total}]
    bursts: [{count: 300, since: 12m}]
"""


def logging(message, service="cart"):
    return f'logs: [{{service: {service}, level: error, count: 200, since: 12m, message: "{message}"}}]\n'


@pytest.mark.parametrize(
    ("message", "kind", "title"),
    [
        ("write /data/wal/{n}: no space left on device", "disk", "running out of disk space"),
        ("x509: certificate has expired or is not yet valid", "certificate", "TLS certificate"),
        ("Get https://auth.internal/keys: x509: certificate has expired", "certificate", "`auth.internal`"),
        ("HTTPSConnectionPool(host='a.example', port=443): Read timed out.", "timeout", "`a.example`"),
        ("Lock wait timeout exceeded; try restarting transaction", "lock", "database lock"),
        ("POST https://api.taxes.example/v1/rates returned 503", "upstream", "`api.taxes.example`"),
        ("HikariPool-1 - Connection is not available, request timed out after 30{ms}ms", "pool", "pool"),
    ],
)
async def test_a_fault_is_named_and_a_deploy_just_before_it_is_not_blamed(message, kind, title):
    brief = await brief_of(shop(CART_FAILS + HARMLESS_DEPLOY + logging(message)))
    assert (brief.top.service, brief.top.kind, brief.top.change) == ("cart", kind, None)
    assert title in brief.top.title
    assert "Roll" not in render_brief(brief)
    deploy = next(change for change in brief.changes if change.ref == "v1.0.1")
    assert "nothing ties it to the symptoms" in deploy.reasons


async def test_nothing_stands_out_in_a_false_alarm_despite_a_deploy():
    brief = await brief_of(shop(HARMLESS_DEPLOY))
    assert brief.top is None
    assert "Nothing stands out" in render_brief(brief)
    assert all(change.risk != "high" for change in brief.changes)
    assert assessment_from(brief).likely_cause.inconclusive


async def test_a_flag_flipped_as_it_began():
    flip = "changes: [{service: cart, kind: flag, ago: 13m, author: cy, title: new-pricing turned on}]\n"
    brief = await brief_of(shop(CART_FAILS + HARMLESS_DEPLOY + flip + logging("no price for item {id}")))
    assert (brief.top.service, brief.top.kind) == ("cart", "flag")
    assert "new-pricing" in brief.top.title
    assert "flag" in brief.top.steps[0].text


def rising(family, before, after, *services):
    levels = f"{{13m: {before}, 12m: {after}}}"
    return "".join(f"  - {{service: {name}, family: {family}, levels: {levels}}}\n" for name in services)


async def test_a_surge_is_put_down_to_where_it_enters():
    path = ("web", "cart", "ledger")
    surge = rising("traffic", 120, 900, *path) + rising("cpu", 0.4, 1.6, *path)
    brief = await brief_of(shop("series:\n" + surge + rising("latency", 0.2, 2, "web", "cart")))
    assert (brief.top.service, brief.top.kind, brief.top.confidence) == ("web", "traffic", "medium")


async def test_a_clear_cause_needs_no_runners_up_but_each_suspect_says_what_is_against_it():
    brief = await brief_of(shop(CART_FAILS + HARMLESS_DEPLOY + logging("no space left on device")))
    cause = assessment_from(brief).likely_cause
    assert cause.hypotheses[0].confidence == brief.top.confidence
    assert len(cause.hypotheses) == 1
    web = next(suspect for suspect in brief.suspects if suspect.service == "web")
    assert (web.victim_of, web.challenge.text) == ("cart", "the trouble with cart accounts for it")
    assert "errors and latency are steady in what it calls, ledger" in cause.disproof.text.lower()


async def test_with_no_calls_known_other_services_are_read_but_never_with_high_confidence():
    apart = "services: {web: {}, cart: {}, ledger: {}}\nseries:\n"
    series = rising("errors", 0.02, 0.2, "cart") + rising("cpu", 0.3, 9, "ledger")
    brief = await brief_of(shop(apart + series + logging("no space left on device", "ledger")))
    assert (brief.top.service, brief.top.confidence) == ("ledger", "medium")


async def test_with_no_calls_known_the_service_that_fails_the_larger_share_is_the_callee():
    traffic = rising("traffic", 900, 900, "web") + rising("traffic", 60, 60, "cart")
    errors = rising("errors", 0.02, 12, "web") + rising("errors", 0.02, 9, "cart")
    brief = await brief_of(shop("services: {web: {}, cart: {}, ledger: {}}\nseries:\n" + traffic + errors))
    assert brief.top.service == "cart"


async def test_an_incident_that_has_recovered_calls_for_no_haste():
    over = """
series: [{service: cart, family: errors, levels: {101m: 0.02, 100m: 5, 80m: 5, 79m: 0.02}}]
monitors: [{title: Cart is failing, service: cart, family: errors, threshold: 2, fired: 95m, resolved: 78m}]
"""
    async with serving(shop(over)) as bench:
        brief, asked = await bench.brief(), await bench.brief(None, question="what happened to cart?")
    assert "stays recovered" in brief.top.steps[0].text
    assert "**Recovered:** Cart is failing" in render_brief(asked)


async def test_a_slow_leak():
    leak = """
series:
  - {service: cart, family: memory, levels: {5h: 420e6, 0s: 1900e6}}
monitors:
  - {title: Cart memory is high, service: cart, family: memory, threshold: 1800e6, fired: 1m}
"""
    brief = await brief_of(shop(leak))
    assert (brief.top.service, brief.top.kind) == ("cart", "leak")
    assert brief.top.change is None


async def test_a_leak_is_tied_to_the_deploy_that_began_it_and_not_to_the_one_that_restarted_it():
    leak = """
series:
  - {service: cart, family: memory, levels: {12h: 420e6, 301m: 1500e6, 300m: 420e6, 0s: 1900e6}}
monitors:
  - {title: Cart memory is high, service: cart, family: memory, threshold: 1800e6, fired: 1m}
commits:
  cart:
    - {ago: 9d, author: ada, message: Start, version: v1.0.0, deployed: 8d, files: {cart/a.py: "A = 1"}}
    - {ago: 13h, author: bo, message: Second, version: v1.1.0, deployed: 12h, files: {cart/a.py: "A = 2"}}
    - {ago: 6h, author: bo, message: Third, version: v1.2.0, deployed: 5h, files: {cart/a.py: "A = 3"}}
"""
    brief = await brief_of(shop(leak))
    assert brief.top.change.ref == "v1.1.0"
    assert brief.curves_start < brief.top.change.time
    restart, roll_back = brief.top.steps
    assert "heap profile of cart, then restart" in restart.text and "also undoes" in roll_back.text
    # With no level stretch in view, the leak is older than both.
    assert (await brief_of(shop(leak.replace("{12h: 420e6", "{40h: 100e6")))).top.change is None


async def test_a_cause_two_calls_away_with_its_line_and_deploy():
    story = """
monitors:
  - {title: Web is failing, service: web, family: errors, threshold: 2, fired: 1m}
commits:
  cart:
    - {ago: 9d, author: ada, message: Start, version: v1.0.0, deployed: 8d, files: {cart/totals.py: "pass"}}
    - ago: 3h
      author: bo
      message: Price in any currency
      version: v1.1.0
      deployed: 2h
      files:
        cart/totals.py: "def total(cart):\\n    return cart['currency']\\n"
        migrations/0007.sql: ALTER TABLE carts ADD currency text
    - {ago: 20m, author: cy, message: Tidy totals, files: {cart/totals.py: "def total(cart):\\n    return 0\\n"}}
"""  # noqa: E501
    scenario = shop(
        (CART_FAILS + story + FAILING_CODE)
        .replace("cart,", "ledger,")
        .replace(" cart:\n", " ledger:\n")
        .replace("service: cart", "service: ledger")
    )
    brief = await brief_of(scenario)
    top = brief.top
    assert (top.service, top.kind, top.change.ref) == ("ledger", "code", "v1.1.0")
    assert (top.code.path, top.code.line, top.code.text) == ("cart/totals.py", 2, "return cart['currency']")
    assert top.steps[0].text == "Roll ledger back to the version before, `v1.0.0`."
    assert [change.ref for change in brief.changes] == ["v1.1.0"]
    assert "merged, with no deploy seen" in brief.other_changes.text


async def test_a_merged_commit_is_not_blamed_though_it_touches_the_failing_file():
    commits = """
commits:
  cart:
    - {ago: 9d, author: ada, message: Start, version: v1.0.0, deployed: 8d, files: {cart/totals.py: "a\\nb\\n"}}
    - {ago: 14m, author: bo, message: Rework totals, files: {cart/totals.py: "a\\nc\\n"}}
"""  # noqa: E501
    brief = await brief_of(shop(CART_FAILS + FAILING_CODE + commits))
    assert (brief.top.kind, brief.top.change, brief.top.code.text) == ("code", None, "b")
    # The last deploy is too old to be seen, so the commit is offered as something to check.
    assert [(change.title, change.risk) for change in brief.changes] == [("Rework totals", "medium")]
    assert "is live: it changed the failing file" in brief.top.checks[-1].text


@pytest.mark.parametrize(
    ("cause", "repeats"),
    [
        ("A job in search held a lock on the carts table.", True),
        ("search ran out of disk space.", False),
        ("A job in web held a lock on the carts table.", False),
    ],
)
async def test_a_confirmed_cause_leads_again_only_if_its_service_and_fault_are_back(cause, repeats, tmp_path):
    busy = CART_FAILS + "  - {service: search, family: cpu, levels: {14m: 0.3, 13m: 3}}\n"
    sharing = "services: {web: {calls: cart}, cart: {calls: ledger}, search: {calls: ledger}, ledger: {}}\n"
    scenario = shop(busy + sharing + logging("Lock wait timeout exceeded"))
    earlier = EarlierScript(ago="9d", title="Cart is failing", service="cart", cause=cause)
    async with (
        serving(scenario) as bench,
        open_store(settings_from({"SRE_DATA_DIR": str(tmp_path)})) as store,
    ):
        await remember(replace(scenario, earlier=[earlier]), store)
        async with DataLayer([*bench.data.sources, history_source(store)]) as data:
            brief = await Bench(scenario, bench.stack, data).brief(history=True)
    assert (cause in brief.top.title, brief.top.service) == (repeats, "search" if repeats else "cart")
