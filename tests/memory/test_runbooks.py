import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from urllib.parse import unquote

import pytest
from aiohttp import web

from sre_bot.app.client_tools import brief_tool
from sre_bot.app.wiring import open_data
from sre_bot.config.file import Config
from sre_bot.config.settings import settings_from
from sre_bot.demo.scenario import load_scenario
from sre_bot.demo.stack import serve_vendors
from sre_bot.demo.world import Commit, Repository
from sre_bot.domain.base import UserError
from sre_bot.domain.brief import Brief
from sre_bot.mcp.server import build_server
from sre_bot.memory import runbooks
from sre_bot.memory.places import RunbookFolder, RunbookRepository
from sre_bot.memory.team import TeamMemory
from sre_bot.sources.http import client
from sre_bot.sql.execute import cache
from tests.investigation.investigator_harness import NOW, open_rig
from tests.models.script import thorough

PAGES = {
    "checkout.md": "# Checkout\n\nIt takes orders.\n\n## KeyError\n\nReload the rates.\n"
    "password=hunter2hunter2\n```sh\n# Not a heading\n```\n\n## Slow\n\nAdd replicas.\n",
    "search.md": "# Search\n\nIt is called by checkout. Rebuild the index.\n",
    ".drafts/checkout.md": "# Checkout\n\nA draft about KeyError.\n",
    "checkout.txt": "Not Markdown.",
}


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(runbooks, "_PATIENCE_SECONDS", 30)


@pytest.mark.parametrize("save", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
async def test_the_passage_that_fits_reaches_the_brief_and_the_model(tmp_path, save):
    for name, text in PAGES.items():
        (file := tmp_path / "books" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(save(text))
    async with open_rig(tmp_path, thorough(turns=0), runbooks=str(tmp_path / "books")) as rig:
        brief = (await rig.play()).state.brief
        prompt = rig.model.requests[0].prompt
    [note] = [note.text for note in brief.notes if note.kind == "runbook"]
    assert note.startswith("`checkout.md`, “KeyError”: Reload the rates.")
    assert "Not a heading" in prompt
    assert not [text for text in ("hunter2", "Add replicas", "Rebuild", "A draft") if text in prompt]


async def test_a_file_that_cannot_be_read_is_named_and_the_others_are_used(tmp_path):
    (books := tmp_path / "books").mkdir()
    (books / "checkout.md").write_text(PAGES["checkout.md"])
    (books / "old.md").write_text("# Checkout", encoding="utf-16")
    (tmp_path / "private").write_text("# Checkout\n\nNot for the bot.")
    (books / "out.md").symlink_to(tmp_path / "private")
    async with open_rig(tmp_path, runbooks=str(books)) as rig:
        brief = (await rig.play()).state.brief
    assert len([note for note in brief.notes if note.kind == "runbook"]) == 1
    assert brief.not_checked[-1].endswith(
        "old.md is not saved as UTF-8 and out.md is a link that leads out of the folder"
    )


async def test_a_folder_that_is_not_there_is_named(tmp_path):
    with pytest.raises(UserError, match=r"runbooks: there is no .*nowhere"):
        async with open_rig(tmp_path, runbooks=[str(tmp_path / "nowhere")]):
            pass


@pytest.mark.parametrize("host", ["github", "gitlab"])
async def test_a_repository_is_read_through_its_code_host_and_one_that_fails_is_a_gap(host):
    files = {f"books/{name}": text for name, text in PAGES.items() if name[0] != "."}
    commit = Commit(
        "a" * 40, NOW, "dev-ada", "Write runbooks", {**files, "checkout.md": "# Checkout\nElsewhere."}
    )
    world = replace(load_scenario().world, repositories=[Repository("ops", [commit])])
    config = Config.model_validate(
        {"runbooks": [{"repository": "ops", "path": "books"}, {"repository": "gone"}]}
    )
    async with serve_vendors(world, [host]) as stack:
        settings = settings_from(stack.variables).model_copy(update={"config": config})
        async with open_data(settings) as data:
            brief = Brief(title="Checkout is slow", service="checkout", time=NOW)
            brief = await TeamMemory(settings, data, None).add_to(brief, "public")
    [note], [gap] = brief.notes, brief.not_checked
    assert note.text == "`books/checkout.md`, “Slow”: Add replicas."
    assert note.url.endswith("/books/checkout.md")
    assert gap.startswith("runbooks in gone: ")


async def test_the_mcp_server_starts_reading_before_any_call_and_stops_when_it_closes(tmp_path, monkeypatch):
    started, stopped = asyncio.Event(), asyncio.Event()

    async def slow_listing(_):
        started.set()
        try:
            await asyncio.Future()
        finally:
            stopped.set()

    monkeypatch.setattr(RunbookFolder, "versions", slow_listing)
    config = Config.model_validate({"runbooks": [str(tmp_path)]})
    settings = settings_from({}).model_copy(update={"config": config})
    async with open_data(settings) as data:
        async with brief_tool(build_server(data), settings, data, None):
            await asyncio.sleep(0)
            assert (started.is_set(), stopped.is_set()) == (True, False)
        assert stopped.is_set()


@asynccontextmanager
async def memory_of(place, world=None, hosts=()):
    async with serve_vendors(world or load_scenario().world, hosts) as stack:
        config = Config.model_validate({"runbooks": [place]})
        settings = settings_from(stack.variables).model_copy(update={"config": config})
        async with open_data(settings) as data:
            memory = TeamMemory(settings, data, None)
            yield memory, stack
            await memory.runbooks.close()


async def notes_on(memory, title="Checkout is slow"):
    brief = await memory.add_to(Brief(title=title, service="checkout", time=NOW), "public")
    return [note.text for note in brief.notes], list(brief.not_checked)


def world_with(*commits):
    made = [
        Commit(str(number) * 40, NOW + timedelta(minutes=number - 9), "dev-ada", "Write runbooks", files)
        for number, files in enumerate(commits)
    ]
    return replace(load_scenario().world, repositories=[Repository("ops", made)])


def pages_read(stack):
    paths = (unquote(call.path) for each in stack.stand_ins.values() for call in each.calls)
    return [name for path in paths for name in re.findall(r"\w+\.md", path)]


async def test_a_folder_is_followed_as_its_pages_change(tmp_path, monkeypatch):
    monkeypatch.setattr(RunbookFolder, "fresh_seconds", 0)
    (page := tmp_path / "checkout.md").write_text("Add replicas.")
    async with memory_of(str(tmp_path)) as (memory, _):
        assert await notes_on(memory) == (["`checkout.md`: Add replicas."], [])
        page.write_text("Add more replicas.")
        assert await notes_on(memory) == (["`checkout.md`: Add more replicas."], [])
        page.unlink()
        assert await notes_on(memory) == ([], [])


@pytest.mark.parametrize("host", ["github", "gitlab"])
async def test_only_the_pages_that_a_commit_touched_are_read_again(host, monkeypatch):
    monkeypatch.setattr(RunbookRepository, "fresh_seconds", 0)
    monkeypatch.setattr(cache, "_PRESENT_SECONDS", 0)
    monkeypatch.setattr(client, "_REREAD_SECONDS", 0)
    world = world_with({"checkout.md": "Add replicas.", "search.md": "Reindex."}, {"checkout.md": "Wait."})
    edit = world.repositories[0].commits.pop()
    async with memory_of({"repository": "ops"}, world, [host]) as (memory, stack):
        for _ in range(2):
            assert await notes_on(memory) == (["`checkout.md`: Add replicas."], [])
        world.repositories[0].commits.append(edit)
        assert await notes_on(memory) == (["`checkout.md`: Wait."], [])
    assert sorted(pages_read(stack)) == ["checkout.md", "checkout.md", "search.md"]


async def test_the_services_page_is_read_first_and_kept_if_the_host_then_fails():
    world = world_with({**{f"app{n}.md": "Restart it." for n in range(30)}, "checkout.md": "Add replicas."})
    async with memory_of({"repository": "ops"}, world, ["github"]) as (memory, stack):
        stack.stand_ins["github"].intercept = lambda _: (
            web.Response(status=403) if len(pages_read(stack)) > 10 else None
        )
        notes, [gap] = await notes_on(memory)
    assert (notes, gap.startswith("runbooks in ops: ")) == (["`checkout.md`: Add replicas."], True)


async def test_a_page_of_a_repository_that_cannot_be_read_is_named_and_the_others_are_used():
    world = world_with({"checkout.md": "Add replicas.", "long.md": "word\n" * 50_000, "zip.md": "\0"})
    async with memory_of({"repository": "ops"}, world, ["github"]) as (memory, _):
        notes, [gap] = await notes_on(memory)
    assert notes == ["`checkout.md`: Add replicas."]
    assert "long.md is over 200 kB and zip.md was not read" in gap


async def test_pages_that_share_words_with_the_alert_do_not_crowd_out_the_services_own(tmp_path):
    for name in ("billing", "ledger", "search"):
        (tmp_path / f"{name}.md").write_text(f"# {name}\n\n## Queue depth\n\nAdd workers.")
    (tmp_path / "step-2-0.md").write_text("Sign the form.")
    (tmp_path / "checkout.md").write_text("Add replicas.")
    async with memory_of(str(tmp_path)) as (memory, _):
        (fault, own), _ = await notes_on(memory, "Queue depth")
        assert ("Add workers" in fault, own) == (True, "`checkout.md`: Add replicas.")
        assert await notes_on(memory, "Slow since v1.2.0") == ([own], [])
