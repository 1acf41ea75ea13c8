"""Which change or explanation a person's or a model's words are about."""

import re

from sre_bot.domain.brief import Change

_SHORT_SHA = 7
_RELEASE = {"deploy", "deployment", "release", "rollout", "version", "commit", "pr", "code"}
_WORDS_FOR_KIND = {
    **dict.fromkeys(("deploy", "rollout", "commit"), _RELEASE),
    "flag": {"flag", "feature", "toggle", "flip"},
    "config": {"config", "configuration", "setting"},
}
_FILLERS = frozenset(
    re.findall(
        r"\w+",
        "a an the this that it its our my your their his her of in on to at for from by with and or after "
        "is was are were be been has have had not no last latest recent new today s service change changed",
    )
)


def names(text: str, name: str) -> bool:
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-]|\.\w)", text, re.IGNORECASE) is not None


def names_change(text: str, change: Change) -> bool:
    """Whether the text names the change by its version, flag or commit."""
    ref = change.ref or ""
    words = [*re.findall("`([^`]+)`", change.name), ref, ref[:_SHORT_SHA] if ref.isalnum() else ""]
    # A flag with no key of its own is named "regional-tax: turned on".
    words += [word.partition(": ")[0] for word in words if change.kind == "flag"]
    words += [word[1:] for word in words if re.match(r"v\d+\.", word)]
    return any(names(text, word) for word in words if word)


def content_words(text: str) -> set[str]:
    words = set(re.findall(r"[^\W_]+", text.casefold())) - _FILLERS
    return {word.removesuffix("s") if len(word) > 3 else word for word in words}


def words_for(change: Change | None) -> set[str]:
    """What people call that kind of change."""
    return _WORDS_FOR_KIND.get(change.kind, {change.kind}) if change else set()


def refers_to(phrase: str, description: str, change: Change | None = None) -> bool:
    """Whether the phrase is just a name for it. "The deploy" is, but "only the deploy" says more."""
    known = content_words(description) | words_for(change)
    if change:
        ref = change.ref or ""
        known |= content_words(f"{change.service} {change.name} {change.author} {ref} {ref[:_SHORT_SHA]}")
        known |= {word[1:] for word in known if re.fullmatch(r"v\d+", word)}
    said = content_words(phrase)
    return said <= known if said else change is not None and names(phrase, "change")
