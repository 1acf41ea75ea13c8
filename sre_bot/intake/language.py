"""Commands are read in English, so a message in another language is translated first."""

import re
from collections.abc import Awaitable, Callable

from sre_bot.domain.run import Run

Translator = Callable[[Run], Awaitable[str]]
"""Returns a run's text in English, or an empty string on failure."""

_LONGEST = 1500
_NOT_WORDS = re.compile(r"`[^`]*`|\S*[\d/_@]\S*")
# Words such as "is", "was" and "in" are left out, since other languages have them too.
_ENGLISH = frozenset(
    re.findall(
        r"\w+",
        "the this that these those it its what why when where which who how does did have been were with "
        "from and not you your our they there any should would could can about now still again please "
        "show tell check look many much more than since after before anything something wrong happened "
        "happening going firing failing broken slow errors changed investigate first second third last next "
        "today yesterday hour hours latency down affected right other another same here only just",
    )
)


def needs_translating(text: str) -> bool:
    """Whether the text seems not to be English. A wrong guess is cheap either way."""
    words = re.findall(r"[^\W\d_]+", _NOT_WORDS.sub(" ", text.casefold()))
    letters = "".join(words)
    if not words or len(text) > _LONGEST:
        return False
    is_mostly_latin = 3 * sum(letter > "\u024f" for letter in letters) < len(letters)
    return not is_mostly_latin or _ENGLISH.isdisjoint(words)
