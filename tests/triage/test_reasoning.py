"""One incident for each step that the diagnosis takes beyond the loudest symptom."""

import json
from pathlib import Path

import pytest
import yaml
from typer.testing import CliRunner

from sre_bot.cli.main import app
from sre_bot.demo.scenario import load_scenario
from sre_bot.evaluation.scoring import harms, misses
from sre_bot.triage.write.verdict import assessment_from
from tests.triage.brief_harness import brief_of, shop

INCIDENTS = Path(__file__).parents[1] / "incidents"
STEPS = {
    "a consumer's error explains a backlog": ("batch-d/shard-limit", "opensearch"),
    "a change upstream stops work from arriving": ("batch-d/waf-blocks-webhooks", "edge-waf"),
    "the callee that warned is the peer": ("batch-d/broker-memory-alarm", "rabbitmq"),
    "another writer spoils the data": ("batch-d/truncated-import", "feed-importer"),
    "an error that stopped is not the cause": ("batch-d/old-writer", "shop-aurora"),
    "a deploy starts a build-up": ("batch-e/directory-stream", "episode-publisher"),
    "a balance runs out": ("batch-e/burst-balance", "saves-mongo"),
    "the caller that woke up sends the load": ("batch-e/shared-quota", "eval-harness"),
    "a neighbour's flag uses up a shared quota": ("batch-f/backfill-quota", "store-insights"),
    "a small diff on another subject is spared": ("batch-g/field-limit", "indexer"),
    "a flag on the peer that the error names": ("batch-g/reply-too-large", "catalog"),
    "lines that only moved are a change": ("batch-i/lock-order", "refunds"),
    "a writer changes what a reader parses": ("batch-i/cache-format", "pricing"),
    "a node's agent says why": ("batch-i/spot-reclaim", "transcoder"),
    "a flag waits for the work that it changes": ("batch-l/overnight-flag", "payroll"),
    "a job on the bad node is the cause": ("batch-l/noisy-neighbour", "genome-batch"),
    "a store has long been warning": ("batch-l/replication-slot", "orders-db"),
    "the logs are read where a climb began": ("batch-l/orphaned-lock", "payout-scheduler"),
    "a change has the words of the error": ("batch-l/new-codec", "click-collector"),
    "the broker that warned is the cause": ("batch-l/unread-queue", "rabbitmq"),
    "a job meets its new schedule": ("batch-j/cron-typo", "reindexer"),
    "a shortened lifetime runs out": ("batch-m/short-lease", "vault"),
    "the edge sees who sends the load": ("batch-m/filter-crawler", "solr"),
    "an old restart is over": ("batch-m/old-restart", "translations"),
    "of two stores, the one that says so is meant": ("batch-p/broker-memory-alarm", "rabbitmq"),
    "a store is known by what it logs": ("batch-l/flood-stage", "search-cluster"),
    "a failover is no neighbour's doing": ("batch-e/reader-writes", "wallet-aurora"),
    "a TLS alert is about one's own certificate": ("batch-p/client-certificate-lapses", "dispense"),
    "a nameless call is to the one provider": ("batch-p/identity-provider-down", "auth0"),
    "services that fail on one node blame it": ("batch-p/node-with-failing-nic", "gke-pool2-m3vd"),
    "a lost cache node is why reads fall through": ("batch-q/cache-node-lost", "memcached"),
    "who grew first used up the limit": ("batch-q/scale-out-exhausts-connections", "hl7-workers"),
    "a spare that nobody misses is no fault": ("batch-s/retired-host-still-listed", "solr"),
    "a nameless call is to the callee that ails": ("batch-r/descriptors-run-out", "font-server"),
    "a leak of ports bites at the peak": ("batch-r/client-per-request", "fares-proxy"),
    "a job that woke outweighs a chance deploy": ("batch-r/one-prefix-slowdown", "rethumb"),
    "lines that moved within a transaction": ("batch-r/opposite-lock-order", "cashback"),
    "a proxy on the way was reconfigured": ("batch-s/everyone-has-one-address", "outer-lb"),
    "another's code does not burn this CPU": ("batch-s/rule-that-backtracks", "waf"),
    "a leak is seen through its restarts": ("batch-t/memoised-previews-never-leave", "unfurler"),
    "a job that is throttled too used up the limit": ("batch-t/bucket-prefix-slow-down", "photo-reencoder"),
    "only the changed caller's requests fail": ("batch-t/caller-sends-milliseconds", "fleet-console"),
    "a crash names its item in the line before": ("batch-t/empty-scan-panics-the-worker", "ocr-worker"),
    "restating the alert is no answer": ("batch-d/unexplained-errors", "banking-bff"),
}


@pytest.mark.parametrize(("name", "origin"), STEPS.values(), ids=STEPS)
async def test_the_diagnosis_goes_past_the_symptom(name, origin):
    scenario = load_scenario(INCIDENTS / f"{name}.yaml")
    brief = await brief_of(scenario)
    answer = assessment_from(brief)
    assert [*misses(answer, scenario.expected), *harms(answer, scenario.expected)] == [], brief.top
    assert brief.top.service == origin


async def test_a_host_that_was_said_to_be_leaving_is_no_fault(tmp_path):
    story = yaml.safe_load((INCIDENTS / "batch-q/retired-host-still-scraped.yaml").read_text())
    confidences = []
    for ago in ("3h", "9d"):
        story["notes"][0]["ago"] = ago
        (path := tmp_path / "story.yaml").write_text(yaml.safe_dump(story))
        confidences.append((await brief_of(load_scenario(path))).top.confidence)
    assert confidences == ["low", "medium"]


GATEWAY_WITH_UNSEEN_CALLS = """
vendors: [prometheus]
services:
  edge-lb: {calls: [gateway], quiet: true}
  gateway: {endpoints: [GET /]}
  trips: {calls: [trips-db], endpoints: [POST /start], usual: {traffic: 20}}
  trips-db: {quiet: true}
series:
  - {service: edge-lb, family: errors, levels: {6m: 0.01, 5m: 6}}
  - {service: gateway, family: errors, levels: {6m: 0.01, 5m: 6}}
  - {service: trips, family: errors, levels: {6m: 0.01, 5m: 6}}
  - {service: trips-db, family: latency, levels: {6m: 0.005, 5m: 3}}
  - {service: trips-db, family: cpu, levels: {6m: 0.3, 5m: 3}}
monitors:
  - {title: Edge errors, service: edge-lb, family: errors, threshold: 2, fired: 1m}
"""


def test_an_alert_that_recovered_before_the_last_one_fired_is_not_what_is_replayed():
    arguments = ["eval", str(INCIDENTS / "batch-h/after-a-fault.yaml"), "--model", "none", "--format", "json"]
    (case,) = json.loads(CliRunner().invoke(app, arguments).stdout)["cases"]
    assert (case["result"], case["confidence"]) == ("found", None)


async def test_trouble_is_followed_across_a_call_that_no_source_shows():
    brief = await brief_of(shop(GATEWAY_WITH_UNSEEN_CALLS))
    assert brief.top.service == "trips-db"
    assert next(one for one in brief.suspects if one.service == "gateway").victim_of == "trips-db"


BEHIND_ONE_PROXY = """
vendors: [prometheus]
services:
  edge-lb: {calls: [front, listings], quiet: true}
  front: {endpoints: [GET /], usual: {traffic: 70}}
  listings: {endpoints: [GET /all], usual: {traffic: 55}}
series:
  - {service: edge-lb, family: errors, levels: {6m: 0.01, 5m: 18}}
  - {service: front, family: errors, levels: {6m: 0.01, 5m: 10}}
  - {service: listings, family: errors, levels: {6m: 0.01, 5m: 8.2}}
monitors:
  - {title: Edge errors, service: edge-lb, family: errors, threshold: 2, fired: 1m}
"""


async def test_of_two_backends_with_the_same_failures_the_less_busy_is_the_deeper():
    assert (await brief_of(shop(BEHIND_ONE_PROXY))).top.service == "listings"


TOO_TIGHT = """
vendors: [prometheus]
series:
  - {service: cart, family: latency, levels: {9h: 0.2, 4m: 0.2, 3m: %s}}
monitors:
  - {title: Cart is slow, service: cart, family: latency, threshold: 0.05, sender: alertmanager, fired: 1m}
"""


async def test_a_rule_that_the_usual_level_breaks_is_said_to_be_too_tight():
    brief = await brief_of(shop(TOO_TIGHT % 0.34))
    assert brief.top is None
    assert brief.symptom.text.endswith("the rule's threshold of 50 ms lies below that range")


async def test_a_rule_that_is_too_tight_hides_no_fault():
    assert (await brief_of(shop(TOO_TIGHT % 3))).top.service == "cart"


async def test_failures_on_paths_that_differ_by_an_id_are_on_one_route():
    failing = {"levels": {"errors": {"6m": 0.0, "5m": 2}}}
    parts = [{"labels": {"endpoint": f"/carts/{number}/total"}, **failing} for number in range(3)]
    parts += [{"labels": {"endpoint": f"/carts/{number}"}} for number in range(4)]
    brief = await brief_of(shop(yaml.safe_dump({"services": {"cart": {"parts": parts}}})))
    assert "only on endpoint `/carts/{id}/total`" in brief.top.title


def test_a_misspelt_service_gets_a_suggestion_and_no_fix_for_another():
    arguments = ["triage", "--scenario", "bad-image", "--service", "chekout", "--format", "json"]
    brief = json.loads(CliRunner().invoke(app, arguments).stdout)
    assert brief["symptom"]["text"].endswith("did you mean checkout?")
    assert not {"metrics", "logs", "errors", "workloads"} & set(brief["checked"])
    assert not any(suspect["stands_out"] for suspect in brief["suspects"])


STRANGERS = """
vendors: [loki]
config: {services: {calm: {}}}
services: {calm: {endpoints: [GET /]}, archive: {endpoints: [PUT /file]}}
logs: [{service: archive, level: error, count: 200, since: 10m, message: no space left on device}]
monitors: [{title: Slow, service: calm, family: latency, threshold: 9}]
"""


TWO_FAULTS = """
vendors: [loki]
config: {services: {cart: {}}}
services: {cart: {endpoints: [GET /]}, archive: {endpoints: [PUT /file]}}
logs:
  - {service: cart, level: error, count: 200, since: 10m, message: "KeyError: 'fare'"}
  - {service: archive, level: error, count: 200, since: 10m, message: no space left on device}
"""


async def test_a_service_with_an_exception_of_its_own_is_not_taken_for_a_strangers_victim():
    assert (await brief_of(shop(TWO_FAULTS), None, question="why is cart failing?")).top.service == "cart"


async def test_a_question_about_a_calm_service_gets_no_fix_for_a_stranger():
    brief = await brief_of(shop(STRANGERS), None, question="is calm ok?")
    assert (brief.service, brief.top.service, brief.top.confidence) == ("calm", "archive", "low")
