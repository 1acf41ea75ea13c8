"""Stack traces."""

from collections.abc import Sequence
from typing import Any

from sre_bot.redact import is_secret_file
from sre_bot.sources.json_paths import pick
from sre_bot.sources.scans import one_page
from sre_bot.sources.table import Column, Key, Page, Row, Scan, Table
from sre_bot.sources.vendors.sentry.organization import Organization

_COLUMNS = (
    Column("issue_id"),
    Column("event_id", description="The latest unless given."),
    Column("exception"),
    Column("depth", "int", "0 is where it was raised."),
    Column("file"),
    Column("line", "int"),
    Column("function"),
    Column("in_app", "bool"),
    Column("code"),
    Column("url"),
)


async def read_event(
    organization: Organization, issue: str, event: str | None = None, environment: str | None = None
) -> Any:
    request = organization.request(
        "issues/{issue}/events/{event}/", {"environment": environment}, issue=issue, event=event or "latest"
    )
    return (await organization.http.send(request)).json


def frames_of(event: Any) -> list[Row]:
    """Innermost first, beginning with the exception that was raised last."""
    exceptions = pick("entries[?type=='exception'].data.values[]", event) or pick(
        "entries[?type=='threads'].data.values[] | [?crashed || current]", event
    )
    return [
        _frame(frame) | {"exception": exception.get("type"), "depth": depth}
        for exception in reversed(exceptions or [])
        for depth, frame in enumerate(reversed(pick("stacktrace.frames", exception) or []))
    ]


def own_frame(frames: Sequence[Row]) -> Row:
    """The innermost frame of the service's own code, if any."""
    own: Row = next((frame for frame in frames if frame["in_app"]), {})
    return {name: own.get(name) for name in ("file", "line", "function")}


def _frame(frame: Any) -> Row:
    file, line = frame.get("filename") or frame.get("absPath"), frame.get("lineNo")
    code = next((text for number, text in frame.get("context") or () if number == line), None)
    return {
        "file": file,
        "line": line,
        "function": frame.get("function"),
        "in_app": frame.get("inApp"),
        "code": None if is_secret_file(file or "") else code,
    }


def frames_table(organization: Organization) -> Table:
    async def read(scan: Scan) -> Page:
        event = await read_event(organization, scan.one("issue_id"), scan.one("event_id"))
        url = f"{organization.web}/issues/{event['groupID']}/events/{event['eventID']}/"
        return Page([frame | {"event_id": event["eventID"], "url": url} for frame in frames_of(event)])

    keys = [Key("issue_id", required=True, argument=True), Key("event_id", argument=True)]
    return Table("frames", "The stack trace of an event.", _COLUMNS, one_page(read), keys)
