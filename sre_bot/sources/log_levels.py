"""The level of a log line that comes without one."""

import re

SPELLINGS = {
    "debug": ("debug", "trace", "dbg"),
    "info": ("info", "information", "notice", "inf"),
    "warn": ("warn", "warning", "wrn"),
    "error": ("error", "err", "severe"),
    "fatal": ("fatal", "critical", "crit", "panic", "alert", "emerg"),
}
_LEVELS = {spelling: level for level, spellings in SPELLINGS.items() for spelling in spellings}
_PINO = {"10": "debug", "20": "debug", "30": "info", "40": "warn", "50": "error", "60": "fatal"}
_KLOG = {"I": "info", "W": "warn", "E": "error", "F": "fatal"}
_WORDS = "|".join(_LEVELS)
_FIELD = re.compile(r"""\b(?:level|lvl|levelname|severity)["']?\s?[=:]\s?["']?(\w+)""", re.IGNORECASE)
_MARKED = re.compile(rf"\b({_WORDS.upper()})\b|\[({_WORDS})\]|(?:^|[\t ])((?i:{_WORDS}))[:\t]")
_HEAD = 120
"""Further on in a line, a level word is part of the message."""


def level_named(name: str | None) -> str | None:
    return _LEVELS.get(name.lower()) if name else None


def level_of(line: str) -> str | None:
    if (field := _FIELD.search(line)) and (level := level_named(field[1]) or _PINO.get(field[1])):
        return level
    if klog := re.match(r"([IWEF])\d{4} \d\d:", line):
        return _KLOG[klog[1]]
    marked = _MARKED.search(line, 0, _HEAD)
    return level_named(marked[1] or marked[2] or marked[3]) if marked else None
