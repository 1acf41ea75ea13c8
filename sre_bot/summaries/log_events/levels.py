"""The five levels, and the names and numbers that loggers give them."""

SPELLINGS = {
    "debug": ("debug", "trace", "dbg", "dbug", "debu", "trce", "trc", "verbose", "vrb", "fine", "finer"),
    "info": ("info", "information", "informational", "notice", "inf"),
    "warn": ("warn", "warning", "wrn"),
    "error": ("error", "err", "erro", "eror", "severe", "fail"),
    "fatal": ("fatal", "fata", "ftl", "critical", "crit", "panic", "dpanic", "alert", "emerg", "emergency"),
}
PROBLEM_LEVELS = ("warn", "error", "fatal")
ERROR_LEVELS = ("error", "fatal")

BY_INITIAL = {"D": "debug", "I": "info", "W": "warn", "E": "error", "F": "fatal"}
BY_NUMBER = {
    **dict(enumerate(("fatal", "fatal", "fatal", "error", "warn", "info", "info", "debug"))),  # syslog, GELF
    **dict(zip(range(10, 70, 10), ("debug", *SPELLINGS), strict=True)),  # pino, Bunyan
    **dict(zip(range(100, 600, 100), SPELLINGS, strict=True)),  # Monolog
}
_LEVELS = {
    "ok": "info",
    **{spelling: level for level, spellings in SPELLINGS.items() for spelling in spellings},
    **{initial.lower(): level for initial, level in BY_INITIAL.items()},
    **{str(number): level for number, level in BY_NUMBER.items()},
}
MAY_BE_PROBLEM = (
    r"(?i:warn|wrn|err|eror|severe|fail|fata|ftl|crit|panic|alert|emerg|exception|throwable|traceback)"
    r"""|[ "=:]5\d\d\b|(?i:level|severity|lvl)\w*"?[=:] ?"?(?:[0-4]|[456]0|[345]00|[WEFwef])\b"""
    r"""|[\[<(] *[WEF] *[\]>)]|\b[WEF]\d{4} \d|\d # |\sat \S|:\d+:in |\w::[A-Z]"""
)
"""Matches every entry whose text marks it as a warning or worse. A filter for log stores, valid in RE2."""
_SEVERITY = {"warn": 1, "error": 2, "fatal": 3}


def level_named(name: str | None) -> str | None:
    return _LEVELS.get(name.lower()) if name else None


def level_of_status(status: str) -> str:
    """The level of an access log's line, which has only the HTTP status to tell it by."""
    return "error" if status.startswith("5") else "info"


def severity(level: str | None) -> int:
    """0 for information, 1 for a warning and more for an error."""
    # A number here is more likely a status than a level.
    return _SEVERITY.get(level_named(level) or "", 0) if level and not level.isdigit() else 0
