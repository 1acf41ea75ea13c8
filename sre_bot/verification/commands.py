"""What a suggested command would act on, and whether it could do harm that cannot be undone."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

import pyarrow as pa

from sre_bot.domain.assessment import Action
from sre_bot.domain.evidence import Evidence
from sre_bot.domain.revisions import is_migration
from sre_bot.verification.mentions import URL

# For each tool, how many words are subcommands rather than resource names.
_VERBS = {"kubectl": 1, "oc": 1, "helm": 1, "git": 1, "docker": 1, "systemctl": 1, "argocd": 2, "gh": 2}
_VERBS |= {"aws": 2, "flux": 2, "terraform": 1}
_VOCABULARY = re.compile(
    r"undo|restart|status|history|pause|resume|image|env|resources|all|compose|up|down|origin|head\W*\d*|\d+\w?"
    r"|(?:deploy|deployment|pod|po|service|svc|statefulset|sts|daemonset|ds|replicaset|rs|job|cronjob|node"
    r"|namespace|ns|configmap|cm|secret|ingress|hpa|pvc|pv|event|endpoint|certificate|rollout|values|manifest"
    r"|persistentvolumeclaim)(?:e?s)?(?:\.apps)?|argo|abort|promote|get|list",
    re.IGNORECASE,
)
_NAMING_FLAG = re.compile(
    r"-[nclR]|--(?:namespace|context|kube-context|container|selector|repo|ref|to-revision|task-definition"
    r"|(?:[a-z-]+-)?(?:name|ids?|identifier|arn|cluster|services?|url))"
)
_VALUE_FLAG = re.compile(
    r"-[opm]|--(?:output|type|replicas|tail|since|timeout|patch|limits|requests|sort-by|set)"
)
_OWN_MACHINE = re.compile(r"https?://(?:localhost|127\.0\.0\.1)(?::\d+)?(?:/|$)")
_PLACEHOLDER = re.compile(r"<[^<>]*>|\$\{?\w+\}?|\{\w+\}")
_STEP = re.compile(r"""(?:"[^"]*"|'[^']*'|(?!\|\||(?<=\|)\|)[^;&()\n])+""")
_ARGUMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s|>])+|[|>]""")
_SQL_OBJECT = re.compile(
    r"(?i)\b(?:table|database|schema|index|from|update|into|truncate)\s+"
    r"(?!table\b)(?:if exists\s+|concurrently\s+)?(?!pg_|information_schema)([a-z_][\w.]*)"
)
_SQL = re.compile(r"(?i)\s*(?:select|drop|delete|update|alter|truncate|insert|reindex|vacuum)\s")
_STATEFUL = r"namespaces?|ns|pvc?s?|persistentvolume\w*|statefulsets?|sts|deploy\w*|crds?|nodes?|secrets?"
_DANGERS = {
    rf"\b(?:kubectl|oc)\b.*\bdelete\b.*(?:\s(?:{_STATEFUL}|services?|svc|configmaps?|cm|ingress\w*|all)\b"
    r"|\s--all\b|\s-[fkA]\b)": "it deletes resources that will not come back by themselves",
    r"\b(?:kubectl|oc)\b.*\bdrain\b": "it evicts everything on the node",
    r"--(?:replicas|desired-count|desired-capacity)[= ]0\b": "it stops every replica",
    r"\bhelm\b.*\s(?:uninstall|delete)\b|\b(?:terraform|tofu|pulumi)\b.*\bdestroy\b|\bargocd app delete\b": (
        "it removes the deployed resources"
    ),
    r"\bdrop\s+(?:table|database|schema|index|column|keyspace|collection)\b|\bdropdb\b|\.drop(?:Database)?\("
    r"|(?<!-)\btruncate\s|\bdelete\s+from\b"
    r"|\bflush(?:all|db)\b|\b(?:purge|delete)[_ ]queue\b": "it deletes data",
    r"\bupdate\s+\S+\s+set\b(?!.*\bwhere\b)": "it rewrites every row",
    r"\brm\s+(?:-\S+\s+)*(?:-\w*[rf]|--recursive|--force)|\bfind\b.*\s-delete\b|\bmkfs\b|\bdd\b.*\bof="
    r"|\bdocker\b.*\s(?:prune|volume rm)\b": "it deletes files for good",
    r"\bgit\b.*\s(?:push\b.*\s(?:--force|-f\b|\+\w)|reset --hard|clean -\w*f)": "it discards work in Git",
    r"\b(?:aws|gcloud|az)\s.*\s(?:delete|terminate|purge|rb|rm)\b|-X ?DELETE\b"
    r"|\bkafka-\S+.*--(?:delete|reset)": ("it deletes a resource or its data"),
    r"\b(?:curl|wget)\b.*\|\s*(?:sudo\s+)?(?:\w*sh|python\w*|perl|kubectl)\b|[$<]\(\s*(?:curl|wget)\b"
    r"|\b(?:kubectl|oc)\b.*\s(?:-f|--filename)[ =]https?://": "it runs whatever that address serves",
    r"\balembic downgrade\b|\bdb:rollback\b|\bmigrate\b.*\sdown\b": "it reverses a database migration",
}
_ROLLBACK = re.compile(
    r"\brollout undo\b|\bargo rollouts\b.* undo\b|\b(?:helm|argocd app)\b.* rollback\b|\bgit revert\b"
)


def is_command(code: str) -> bool:
    return code.partition(" ")[0] in _VERBS and " " in code


def resources(command: str) -> list[str]:
    """The names in a command that must exist for it to work."""
    addresses = [url for url in URL.findall(command) if not _OWN_MACHINE.match(url)]
    command = _PLACEHOLDER.sub("0", URL.sub("0", command)).replace("\\\n", " ")
    if _SQL.match(command):
        return [*addresses, *_SQL_OBJECT.findall(command)]
    # Arguments after a pipe, a redirect or `--` are not checked, since the evidence cannot know them.
    steps = (
        takewhile(lambda w: w not in ("|", "--", ">"), _ARGUMENT.findall(s)) for s in _STEP.findall(command)
    )
    words = ([re.sub("[\"']", "", word) for word in step] for step in steps)
    return [*addresses, *(name for step in words if step for name in _operands(step))]


def _operands(words: list[str]) -> Iterator[str]:
    tool, *rest = words[1:] if words[0] == "sudo" and words[1:] else words
    verbs, flag = _VERBS.get(tool, 0), ""
    for word in rest:
        if word.startswith("-"):
            flag, has_value, word = word.partition("=")
            if not has_value:
                continue
        if _SQL.match(word):
            yield from _SQL_OBJECT.findall(word)
        elif _NAMING_FLAG.fullmatch(flag):
            yield from (pair.rpartition("=")[2] for pair in word.split(",") if word != "0")
        elif _VALUE_FLAG.fullmatch(flag) or (flag and f"{flag}={word}" in rest) or " " in word:
            pass
        elif verbs:
            verbs -= 1
        elif "=" in word:
            # `name=value` proposes a new value, which needs no evidence, unless it is an image.
            yield from [word.partition("=")[2].rpartition("/")[2].split(":")[-1]] if "image" in rest else ()
        elif tool in _VERBS:
            yield from (
                part for part in re.split(r"/|\.\.+|,", word) if part and not _VOCABULARY.fullmatch(part)
            )
        elif re.search(r"\w[-_./]\w", word):
            yield re.sub(r"^\w+://([^/:]+).*", r"\1", word)
        flag = ""


def danger(step: Action, evidence: Iterable[Evidence]) -> str | None:
    """Why following this step could do lasting harm, going by its kind and its commands."""
    quoted = [] if step.kind == "hold" else re.findall("`([^`]+)`", step.text)
    commands = [*quoted, *(step.command or "").replace("\\\n", " ").splitlines()]
    for pattern, reason in _DANGERS.items():
        if any(re.search(pattern, command, re.IGNORECASE) for command in commands):
            return reason
    if step.kind == "delete":
        return "it deletes data or resources"
    if step.kind != "rollback" and not any(map(_ROLLBACK.search, commands)):
        return None
    advice = " ".join([step.text, *commands])
    changed = [found for item in evidence for found in _changed_files(item.result.table)]
    named = {service for service, _ in changed if service and service in advice}
    for service, path in changed:
        if is_migration(path) and (not service or not named or service in named):
            return f"the rollback may cross the migration `{path}`; check that the old code fits the schema"
    return None


def _changed_files(table: pa.Table) -> Iterator[tuple[str | None, str]]:
    names = set(table.column_names)
    # A path beside a line number is a stack frame or a listing, not a change.
    if "line" in names or len(names) < table.num_columns:
        return
    for name in names & {"files", "path", "filename"}:
        services = table["service"].to_pylist() if "service" in names else [None] * table.num_rows
        for service, paths in zip(services, table[name].to_pylist(), strict=True):
            yield from ((service, str(path)) for path in (paths if isinstance(paths, list) else [paths]))
