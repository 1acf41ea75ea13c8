"""The cause of an incident must not depend on its names, its wording or what else happened that day."""

import re
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest
import yaml

from sre_bot.demo.scenario import load_scenario
from sre_bot.evaluation.scoring import harms, misses
from sre_bot.triage.write.verdict import assessment_from
from tests.triage.brief_harness import brief_of

SHARED = Path(__file__).parents[1] / "incidents" / "shared"
NAMES = sorted(path.stem for path in SHARED.glob("*.yaml"))
LEVELS = ["low", "medium", "high"]


def text_of(name):
    return (SHARED / f"{name}.yaml").read_text()


async def diagnosed(story, folder):
    path = folder / "story.yaml"
    path.write_text(story if isinstance(story, str) else yaml.safe_dump(story))
    scenario = load_scenario(path)
    brief = await brief_of(scenario)
    answer = assessment_from(brief)
    return brief, [*misses(answer, scenario.expected), *harms(answer, scenario.expected)]


def nonsense(random):
    return "".join(random.choice("bdfgklmnprstvz") + random.choice("aeiou") for _ in range(4))


def renamed(text, random):
    """Every service and telling key gets a new name. A last word such as `-db` says what it is, and stays."""
    stems = {re.sub(r"-(db|cache)$|dns$", "", name) for name in yaml.safe_load(text)["services"]}
    stems |= set(re.findall(r"\b(vat|guest|team|thumb)(?=[-_])", text))
    new = {stem: nonsense(random) for stem in sorted(stems)}
    pattern = "|".join(map(re.escape, sorted(stems, key=len, reverse=True)))
    return re.sub(
        rf"(?i)(?<![a-z])({pattern})(?![a-z])|core(?=dns)",
        lambda found: new[found[0].lower()] + "-" * (found[0] == "core"),
        text,
    )


def with_distractions(story, random):
    """A harmless deploy just before the trouble and an old error, both in the alerting service."""
    service = story["monitors"][0]["service"]
    began = max(int(age[:-1]) for one in story["series"] for age in one["levels"])
    words = {"locales/fr.json": '{"save": "Enregistrer"}', "README.md": "# Read me\nA typo is gone.\n"}
    harmless = {"author": "dev-eli", "message": "Reword", "version": "v99.0.1", "files": words}
    commits = story.setdefault("commits", {}).setdefault(service, [])
    if not commits:
        commits.append(
            {
                "ago": "30d",
                "author": "dev-eli",
                "message": "Start",
                "version": "v99.0.0",
                "deployed": "30d",
                "files": {"README.md": "# Read me\n"},
            }
        )
    newest = min(
        timedelta(
            **{{"m": "minutes", "h": "hours", "d": "days"}[one["deployed"][-1]]: int(one["deployed"][:-1])}
        )
        for one in commits
    )
    if newest > timedelta(minutes=began + 5):
        commits.append(harmless | {"ago": f"{began + 5}m", "deployed": f"{began + random.randint(1, 3)}m"})
    story["expected"].setdefault("innocent", []).append("v99.0.1")
    old = {"service": service, "level": "error", "count": random.randint(150, 400), "since": "4h"}
    message = random.choice(
        ["could not render the avatar of user {n}", "[pool-3-thread-{n}] coupon {id} is over its limit"]
    )
    story.setdefault("logs", []).append(old | {"message": message})
    return story


@pytest.mark.parametrize("name", NAMES)
async def test_the_cause_is_found_under_other_names_and_among_distractions(name, tmp_path):
    random = Random(name)
    story = with_distractions(yaml.safe_load(renamed(text_of(name), random)), random)
    assert set(story["services"]).isdisjoint(yaml.safe_load(text_of(name))["services"])
    brief, faults = await diagnosed(story, tmp_path)
    assert faults == [], brief.top


@pytest.mark.parametrize("name", ["caller-loop", "shrunk-cache", "dropped-index"])
async def test_the_cause_is_found_when_no_source_shows_who_calls_whom(name, tmp_path):
    story = yaml.safe_load(text_of(name))
    for service in story["services"].values():
        service.pop("calls", None)
    story.pop("spans", None)
    brief, faults = await diagnosed(story, tmp_path)
    assert (faults, brief.edges) == ([], ())


@pytest.mark.parametrize(
    ("name", "said", "instead", "kind"),
    [
        (
            "renamed-field",
            "type: KeyError, message: \"'vat_percent'\"",
            "type: NullPointerException, message: 'the return value of \"Rate.getVatPercent()\" is null'",
            "code",
        ),
        (
            "revoked-key",
            "401 Client Error: Unauthorized for url: ",
            "[pool-2-thread-7] unexpected status 401 from ",
            "credential",
        ),
        ("one-host", "input/output error reading", "the decoder gave up on", "instance"),
    ],
)
async def test_a_reworded_error_has_the_same_cause(name, said, instead, kind, tmp_path):
    assert said in text_of(name)
    brief, faults = await diagnosed(text_of(name).replace(said, instead), tmp_path)
    assert (faults, brief.top.kind) == ([], kind)


@pytest.mark.parametrize(
    ("name", "deciding"), [("renamed-field", "commits"), ("one-host", "logs"), ("shrunk-cache", "changes")]
)
async def test_without_the_deciding_evidence_it_is_less_sure(name, deciding, tmp_path):
    story = yaml.safe_load(text_of(name))
    whole, _ = await diagnosed(story, tmp_path)
    del story[deciding]
    partial, _ = await diagnosed(story, tmp_path)
    assert LEVELS.index(partial.top.confidence) < LEVELS.index(whole.top.confidence)
    assert partial.top.change is None
