"""Removes people's names from text."""

import re
from collections.abc import Collection, Iterable

# A name that is also an everyday word counts only where it is capitalised in mid-sentence.
_EVERYDAY = {
    "will",
    "mark",
    "may",
    "max",
    "bill",
    "grant",
    "pat",
    "root",
    "admin",
    "deploy",
    "ops",
    "ci",
    "bot",
}
_MENTION = r"@[\w.-]*\w"
_STRANGER = (
    r"(?!(?:The|This|That|It|We|They|Someone|Nobody|Then|And|But)\b)[A-Z][a-z]+"
    r"(?= (?:forgot|accidentally|mistakenly|fat-fingered|merged|approved)\b"
    r"|['’]s (?:fault|mistake|PR|commit)\b)"
)


class Blameless:
    def __init__(self, people: Iterable[str], services: Collection[str]) -> None:
        whole = {name.strip() for name in people}
        parts = {
            part for name in whole if re.fullmatch(r"\w+[ .]\w+", name) for part in re.split("[ .]", name)
        }
        names = sorted((name for name in whole | parts if len(name) > 1 and name not in services), key=len)
        spelt = [
            rf"(?<=\w ){name.capitalize()}" if name.lower() in _EVERYDAY else f"(?i:{re.escape(name)})"
            for name in reversed(names)
        ]
        person = "|".join([_MENTION, *spelt, _STRANGER])
        self._pattern = re.compile(rf"(?P<by>(?<!caused) by )?(?<![\w/.@=-])(?:{person})(?![\w/@-]|\.\w)")

    def __call__(self, text: str) -> str:
        """Removes names outside code spans, which quote the evidence and stay as they are."""
        pieces = re.split("(`[^`]*`)", text)
        pieces[::2] = [self._pattern.sub(_without_name, piece) for piece in pieces[::2]]
        return "".join(pieces)


def _without_name(match: re.Match[str]) -> str:
    is_credit = match["by"] and not match.string.startswith(("'", "’"), match.end())
    return "" if is_credit else f"{match['by'] or ''}someone"
