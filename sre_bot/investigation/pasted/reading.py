"""Reads what came with a question, and says what it did not read."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

import pyarrow as pa

from sre_bot.config.settings import Settings
from sre_bot.domain.asking import SharedFile, UnreadableFile
from sre_bot.domain.caller import Caller
from sre_bot.domain.evidence import Evidence, Origin, Outcome, Report, Result
from sre_bot.domain.run import Run, ThreadMessage
from sre_bot.intake.whereabouts import thread_linked
from sre_bot.investigation.pasted.address import Address, Lookup
from sre_bot.investigation.pasted.homes import home_of
from sre_bot.investigation.pasted.links import READERS
from sre_bot.investigation.pasted.traces import trace_ids_in, trace_lookup
from sre_bot.investigation.run.journal import Journal
from sre_bot.redact import is_secret_file
from sre_bot.sql.layer import DataLayer
from sre_bot.text.safe import shorten

Download = Callable[[SharedFile], Awaitable[bytes]]
Transcribe = Callable[[Run, bytes, str], Awaitable[str]]
"""Asks a model to transcribe an image of the given media type."""

MOST_OF_A_KIND = 4
LARGEST_FILE = 20 * 2**20
KEPT_OF_FILE = 2**20
LARGEST_IMAGE = 5 * 10**6

_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_URL = re.compile(r"https?://\S+")


@dataclass
class Pasted:
    evidence: list[Evidence] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """A sentence for each thing that was not read, or read only in part."""


@dataclass
class PasteReader:
    settings: Settings
    data: DataLayer
    journal: Journal
    caller: Caller
    download: Download | None
    transcribe: Transcribe | None
    """None without a model."""
    found: Pasted = field(default_factory=Pasted)

    async def read(self, talk: Sequence[ThreadMessage]) -> Pasted:
        run = self.journal.run
        written = [url.rstrip(".,;)>?") for url in _URL.findall(run.text)]
        links = [url for url in (run.asking.links if run.asking else written) if not thread_linked(url)]
        files = list(dict.fromkeys([*(run.asking.files if run.asking else ()), *_shared_before(run, talk)]))
        traces = trace_ids_in(_URL.sub(" ", run.text))
        for kind, all_of_it in (("files", files), ("links", links), ("trace ids", traces)):
            if len(all_of_it) > MOST_OF_A_KIND:
                self.found.unread.append(f"I read only the first {MOST_OF_A_KIND} {kind}.")
        lookups = [each for url in links[:MOST_OF_A_KIND] for each in self._lookups_for(url)]
        lookups += map(trace_lookup, traces[:MOST_OF_A_KIND])
        await asyncio.gather(*map(self._read_file, files[:MOST_OF_A_KIND]), *map(self._look_up, lookups))
        self.found.evidence.sort(key=lambda evidence: evidence.number)
        return self.found

    def _lookups_for(self, url: str) -> list[Lookup]:
        link = Address(url, self.journal.run.created_at)
        try:
            if (home := home_of(link.host, self.settings)) is None:
                why = "it is to no connected source, and I never open links"
            elif lookups := list(islice(READERS[home[0]](link, home[1]), MOST_OF_A_KIND)):
                return lookups
            else:
                why = "I cannot look that kind of page up, and I never open links"
        except (ValueError, TypeError, AttributeError, OverflowError, OSError, RecursionError):
            why = "its query or time range is in a form that I do not know"
        self.found.unread.append(f"I did not read `{shorten(url.partition('?')[0], 80)}`: {why}.")
        return []

    async def _look_up(self, lookup: Lookup, is_asked_for: bool = True) -> None:
        relation = self.data.catalog.relations.get(lookup.table)
        if relation is None or not relation.providers:
            if is_asked_for:
                self.found.unread.append(
                    f"{lookup.purpose} was not read: no source provides `{lookup.table}`."
                )
            return
        evidence = await self._keep(
            lookup.sql, lookup.purpose, lambda own: self.data.ask(lookup.sql, own, lookup.purpose)
        )
        if evidence.result.report.row_count == lookup.newest:
            self.found.unread.append(
                f"{lookup.purpose}: I read only the newest {lookup.newest:,} rows, so these are not totals."
            )
        further = lookup.then(evidence.result.records()) if lookup.then else ()
        await asyncio.gather(*(self._look_up(each, is_asked_for=False) for each in further))

    async def _read_file(self, file: SharedFile) -> None:
        name = shorten(file.name, 80).replace("`", "'")
        is_image = file.media_type.startswith("image/")
        purpose = f"The screenshot {name}, as the model read it" if is_image else f"The file {name}"
        call = f"slack.file({file.id})"

        async def fetch(caller: Caller) -> Evidence:
            if earlier := await self.data.ledger.replay(caller):
                return earlier
            text, is_whole = await (self._screenshot(file) if is_image else self._text(file))
            # Redact before splitting, since a private key spans lines.
            lines = (await asyncio.to_thread(self.data.redactor.text, text)).splitlines()
            if not is_whole:
                self.found.unread.append(f"I read only the last {KEPT_OF_FILE // 2**20} MiB of `{name}`.")
            return await self.data.ledger.record(caller, call, purpose, _as_rows(lines, is_whole))

        try:
            await self._keep(call, purpose, fetch)
        except UnreadableFile as reason:
            self.found.unread.append(f"I did not look at `{name}`: {reason}.")

    async def _text(self, file: SharedFile) -> tuple[str, bool]:
        """The file's text, or the end of a long file, and whether it is complete."""
        if is_secret_file(file.name):
            raise UnreadableFile("a file of that name holds secrets")
        content = await self._content(file, LARGEST_FILE)
        if b"\0" in content[:4096] or content.startswith(b"%PDF"):
            raise UnreadableFile("it is not UTF-8 text")
        text = (await asyncio.to_thread(self._tail, content)).replace("\0", "")
        return text, len(content) <= KEPT_OF_FILE

    def _tail(self, content: bytes) -> str:
        """The end of the file. A margin is redacted too, so that the cut cannot hide a secret's prefix."""
        text = content[-KEPT_OF_FILE - 2**14 :].decode("utf-8-sig", errors="replace")
        if len(content) <= KEPT_OF_FILE:
            return text
        kept = self.data.redactor.text(text)[2**14 :]
        return kept.partition("\n")[2] or kept

    async def _screenshot(self, file: SharedFile) -> tuple[str, bool]:
        if not self.settings.config.access.screenshots:
            raise UnreadableFile(
                "an image cannot be redacted. Paste the text, or have an operator set `access.screenshots`"
            )
        if self.transcribe is None:
            raise UnreadableFile("reading an image takes a model")
        if file.media_type not in _IMAGES:
            raise UnreadableFile("I read only PNG, JPEG, GIF and WebP images")
        image = await self._content(file, LARGEST_IMAGE)
        return await self.transcribe(self.journal.run, image, file.media_type), True

    async def _content(self, file: SharedFile, largest: int) -> bytes:
        if self.download is None:
            raise UnreadableFile("I have no connection to Slack here")
        if file.size > largest:
            raise UnreadableFile(f"it is larger than {largest // 10**6} MB")
        return await self.download(file)

    async def _keep(
        self, call: str, purpose: str, fetch: Callable[[Caller], Awaitable[Evidence]]
    ) -> Evidence:
        evidence = await self.journal.query(self.caller, call, purpose, fetch)
        self.found.evidence.append(evidence)
        return evidence


def _shared_before(run: Run, talk: Sequence[ThreadMessage]) -> Iterator[SharedFile]:
    """Files posted in the thread since the bot last spoke, since people often post first and then ask."""
    thread = [each for each in talk if not each.in_channel and each.time <= run.created_at]
    asked = max((at for at, each in enumerate(thread) if not each.own), default=0)
    for message in reversed(thread[:asked]):
        if message.own:
            return
        yield from () if message.by_app or message.by_outsider else message.files


def _as_rows(lines: Sequence[str], is_whole: bool) -> Result:
    table = pa.table(
        {"line": pa.array(range(1, len(lines) + 1), pa.int64()), "message": pa.array(lines, pa.string())}
    )
    outcome = Outcome.PARTIAL if not is_whole else Outcome.OK if lines else Outcome.EMPTY
    notes = () if is_whole else ("Only the end of the file was read, and lines count from there",)
    origins = (Origin(name="slack", label="Slack"),)
    return Result(table, Report(outcome=outcome, row_count=len(lines), notes=notes, origins=origins))
