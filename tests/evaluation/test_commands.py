"""`export` and `eval`, as a team runs them."""

import asyncio
import json
import sys
from datetime import timedelta
from importlib.resources import files
from operator import methodcaller

import pytest
import yaml

from sre_bot.config.settings import settings_from
from sre_bot.demo.scenario import load_scenario, scenario_names
from sre_bot.domain.base import UserError, utc_now
from sre_bot.domain.run import Verdict
from sre_bot.evaluation.bundled import bundled_case
from sre_bot.evaluation.recording.analysis import analyse_recording
from sre_bot.evaluation.recording.export import export
from sre_bot.evaluation.recording.reader import read_recording
from sre_bot.evaluation.replay import recorded_case, replay
from sre_bot.evaluation.results import grade
from sre_bot.redact import Redactor
from sre_bot.store.archive import Archive, Selection
from sre_bot.store.intake import take_in
from sre_bot.store.store import open_store
from sre_bot.triage.write.brief import write_brief
from tests.app.bot_harness import open_office
from tests.investigation.investigator_harness import Recorder
from tests.models.script import Refusal, assess, assessment, in_turn, query, say
from tests.models.server import serve_model

NO_MODEL = settings_from({})


async def command(folder, *arguments, **variables):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "sre_bot", *arguments, cwd=folder, env=variables, **pipes
    )
    output, errors = await process.communicate()
    return process.returncode, output.decode(), errors.decode()


async def investigated(folder, name):
    """Has the bot answer a scenario's alerts. Its sources are gone by the time this returns."""
    scenario = load_scenario(name)
    own = {"SRE_AGENT_MODEL": "none", "SRE_DATA_DIR": str(folder / "data")}
    (folder / "sre-bot.yaml").write_text(yaml.safe_dump(scenario.config | {"playbooks": "ours.yaml"}))
    (folder / "ours.yaml").write_text("playbooks: [{kind: queue, text: lag, immediate: Ask bo@example.com}]")
    async with open_office(scenario) as office, office.bot(**own) as bot:
        await office.slack.answered(office.slack.fire(scenario.world, scenario.alerts[0]), timeout=60)
        [summary] = await Archive(bot.store.database).summaries(Selection())
        [run] = await bot.store.runs(summary.id)
        sources = {
            name: value for name, value in office.variables.items() if name not in office.model.variables
        }
    return run, sources | own | {"SRE_CONFIG": str(folder / "sre-bot.yaml")}


@pytest.mark.parametrize("name", scenario_names())
async def test_the_brief_alone_finds_each_bundled_cause(name):
    case = bundled_case(name)
    graded = grade(case, await replay(case, NO_MODEL, Redactor(), Recorder()), with_model=False)
    assert (graded.result, graded.reasons, graded.unverified_claims) == ("found", (), 0)


async def test_an_export_replays_to_the_same_brief_until_its_rows_expire(tmp_path):
    run, variables = await investigated(tmp_path, "bad-image")
    settings, folder = settings_from(variables), tmp_path / "case"
    async with open_store(settings) as store:
        original = await store.state(run.id)
        await export(run.investigation_id, folder, settings, store, Redactor())
        with pytest.raises(UserError, match="nothing is overwritten"):
            await export(run.investigation_id, folder, settings, store, Redactor())
        with pytest.raises(UserError, match="not turned on here"):
            await export(run.investigation_id, tmp_path / "other", NO_MODEL, store, Redactor())
        await Archive(store.database).drop_rows(utc_now() + timedelta(days=1))
        with pytest.raises(UserError, match="have expired"):
            await export(run.investigation_id, tmp_path / "other", settings, store, Redactor())
    case = recorded_case(folder)
    state = await replay(case, NO_MODEL, Redactor(), Recorder())
    assert (state.brief, state.answer.body) == (original.brief, original.answer.body)
    assert grade(case, state, with_model=False).result == "unlabelled"
    triaged = write_brief(await analyse_recording(read_recording(folder)))
    assert [one.title for one in triaged.suspects] == [one.title for one in original.brief.suspects]
    assert "bo@example.com" not in (folder / "playbooks" / "1-ours.yaml").read_text()

    (folder / "data" / "scan0.arrows").write_text("cut short")
    with pytest.raises(UserError, match="damaged"):
        read_recording(folder)
    (folder / "case.yaml").write_text("version: 1\nexpected: {mentions: [2.10]}\n")
    with pytest.raises(UserError, match="in quotes"):
        read_recording(folder)
    (folder / "case.yaml").write_text("version: 2\nnew_key: 1\n")
    with pytest.raises(UserError, match="version 2"):
        read_recording(folder)


async def test_a_model_is_scored_on_an_exported_case_and_the_history_is_left_alone(tmp_path):
    run, variables = await investigated(tmp_path, "hello-service")
    verdict = Verdict(right=False, user="U1", time=utc_now(), cause="hello-service lacks `pt` in `GREETINGS`")
    async with open_store(settings_from(variables)) as store:
        await take_in(store.database, methodcaller("save_feedback", run.id, verdict=verdict))
    _, output, errors = await command(tmp_path, "export", run.investigation_id[:6], **variables)
    assert output == f"cases/{run.investigation_id}\n", errors
    history = (tmp_path / "data" / "sre-bot.db").read_bytes()
    (tmp_path / "terse.md").write_text("Be terse.")

    def conclude(request):
        sections = assessment(1)
        sections["likely_cause"]["hypotheses"][0]["text"] = "hello-service has no pt in its greetings [Q1]."
        return assess(sections | {"summary": "There were 987654 failures [Q1]."})

    covered = "SELECT max(value) FROM sre.metrics WHERE service = 'hello-service' AND environment = 'prod'"
    async with serve_model(in_turn(query(covered, "SELECT * FROM datadog.logs"), conclude)) as model:
        arguments = ("eval", "cases", "--prompt", "terse.md", "--format", "json")
        _, output, errors = await command(
            tmp_path, *arguments, **variables | {"SRE_AGENT_MODEL": ""} | model.variables
        )
    [case] = json.loads(output)["cases"]
    assert (case["result"], case["unverified_claims"], case["turns"]) == ("found", 1, 3)
    assert min(case["tokens"], case["cost"], case["seconds"]) > 0
    assert "Be terse." in model.requests[0].system
    answered, unanswered = model.requests[1].texts[-2:]
    assert ("frozen data" in answered, "frozen data" in unanswered) == (False, True)
    assert "[1/1]" in errors
    assert (tmp_path / "data" / "sre-bot.db").read_bytes() == history


@pytest.mark.parametrize("reply", [Refusal(401, "bad key"), say("Hello.")])
async def test_a_model_that_fails_gets_no_credit_for_the_brief(reply):
    case = bundled_case("oom")
    async with serve_model(in_turn(reply)) as model:
        state = await replay(case, settings_from(model.variables), Redactor(), Recorder())
    assert grade(case, state, with_model=True).result == "no answer"


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["nope"], "false-alarm"),
        (["--prompt", "x.md"], "needs a model"),
        (["--model", "opus"], "provider:model"),
    ],
)
async def test_a_mistake_names_its_fix(tmp_path, arguments, advice):
    code, output, errors = await command(tmp_path, "eval", *arguments)
    assert (code, output, advice in errors) == (1, "", True)


async def test_a_folder_of_scenario_files_is_scored_by_confidence_and_harm(tmp_path):
    script = yaml.safe_load(files("sre_bot.demo").joinpath("scenarios/hello-service.yaml").read_text())
    (tmp_path / "ours" / "deeper").mkdir(parents=True)
    (tmp_path / "ours" / "a.yaml").write_text(yaml.safe_dump(script))
    script["expected"]["forbidden_first_steps"] = ["rollback"]
    (tmp_path / "ours" / "deeper" / "b.yml").write_text(yaml.safe_dump(script))
    _, output, errors = await command(tmp_path, "eval", "ours", "--format", "json")
    report = json.loads(output)
    cases = [(one["case"], one["result"], one["harmful_first_step"]) for one in report["cases"]]
    assert cases == [("a", "found", False), ("b", "missed", True)], errors
    assert report["by_confidence"][report["cases"][0]["confidence"]] == {"right": 1, "said": 2}
    assert report["harmful_first_steps"] == 1
