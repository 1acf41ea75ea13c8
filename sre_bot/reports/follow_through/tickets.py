"""Links that open a tracker's form for a new ticket, filled in. A person files it."""

from collections.abc import Iterator
from urllib.parse import quote, urlencode

from sre_bot.config.settings import Settings
from sre_bot.domain.services import ServiceMap
from sre_bot.reports.outline import Outline
from sre_bot.text.figures import dated
from sre_bot.text.safe import fence, link, literal, shorten

_LONGEST_LINK = 2000
_NO_TRACKER = (
    "I know of no tracker to link to. Connect GitHub, GitLab or Linear, or set `tickets.jira` in"
    " sre-bot.yaml. Here is the text:"
)


def render_ticket(outline: Outline, settings: Settings) -> str:
    step, blame = outline.lasting_step, outline.standing.blame
    title = shorten(f"Follow up: {outline.standing.title}", 120)
    body = "\n\n".join(_paragraphs(outline))
    service = (blame.service if blame else None) or outline.service
    links = [
        link(name, _filled(form, heading, text, title, body))
        for name, form, heading, text in _forms(settings, service)
    ]
    if not links:
        whole = f"{title}\n\n{body}"
        return f"{_NO_TRACKER}\n{fence(whole)}"
    proposal = f"\n\nIt proposes: {literal(step.text)}" if step else ""
    return f"**{literal(title)}**{proposal}\n\nOpen it, filled in: {' · '.join(links)}. I have filed nothing."


def _paragraphs(outline: Outline) -> Iterator[str]:
    """The ticket's body, most important first since long links are cut. Mentions and links are defused."""
    if outline.url:
        yield f"Incident: {outline.url}"
    times = {"Began": outline.began, "Recovered": outline.ended}
    lines = [" ".join(f"{word} {dated(at)}." for word, at in times.items() if at)]
    label = "Cause" if outline.is_cause_confirmed else "Suspected cause, not confirmed"
    lines.append(
        f"{label}: {shorten(outline.cause.text, 400)}" if outline.cause else "The cause is not known."
    )
    step, fix = outline.lasting_step, outline.fix
    facts = {
        "To do": step.text if step else "",
        "Impact": outline.impact,
        "Fix so far": fix.text if fix else "",
    }
    lines += [f"{name}: {shorten(text, 300)}" for name, text in facts.items() if text]
    yield from (line.replace("@", "@\u200b").replace("](", "]\u200b(") for line in lines if line)


def _forms(settings: Settings, service: str | None) -> Iterator[tuple[str, str, str, str]]:
    """Each tracker's name, its form's URL, and its parameter names for the title and the body."""
    given, config = settings.environment, settings.config.tickets
    if jira := config.jira:
        form = f"secure/CreateIssueDetails!init.jspa?pid={jira.project_id}&issuetype={jira.issue_type_id}"
        yield "Jira", f"{jira.url.rstrip('/')}/{form}&", "summary", "description"
    if config.linear_team or "LINEAR_API_KEY" in given:
        team = f"team/{quote(config.linear_team, safe='')}/" if config.linear_team else ""
        yield "Linear", f"https://linear.app/{team}new?", "title", "description"
    if service is None:
        return
    repository = quote(ServiceMap(settings.config.services).repository(service))
    if org := given.get("GITHUB_ORG"):
        api = given.get("GITHUB_API_URL", "https://api.github.com").rstrip("/")
        site = given.get("GITHUB_WEB_URL") or api.removesuffix("/api/v3").replace("//api.", "//", 1)
        path = repository if "/" in repository else f"{org}/{repository}"
        yield "GitHub", f"{site.rstrip('/')}/{path}/issues/new?", "title", "body"
    if group := given.get("GITLAB_GROUP", "").strip("/"):
        site = given.get("GITLAB_WEB_URL") or given.get("GITLAB_URL", "https://gitlab.com")
        path = repository if repository.startswith(f"{group}/") else f"{group}/{repository}"
        yield "GitLab", f"{site.rstrip('/')}/{path}/-/issues/new?", "issue[title]", "issue[description]"


def _filled(form: str, title_field: str, body_field: str, title: str, body: str) -> str:
    while True:
        url = form + urlencode({title_field: title, body_field: body}, quote_via=quote)
        if len(url) <= _LONGEST_LINK or not body:
            return url
        body = body.rpartition("\n\n")[0]
