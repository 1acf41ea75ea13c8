"""Remembers, lists and forgets the team's facts. Each method returns its reply, as Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass

from sre_bot.domain.caller import PUBLIC
from sre_bot.domain.fact import TeamFact
from sre_bot.domain.naming import content_words
from sre_bot.store.facts import FactRows
from sre_bot.text.figures import listed
from sre_bot.text.safe import literal

MAX_CHARACTERS = 500
MAX_FACTS = 1000

_MOST_LISTED = 40


@dataclass
class Memos:
    rows: FactRows
    scope: str

    def remember(self, fact: TeamFact) -> str:
        known = self.rows.visible_in(self.scope)
        if len(fact.text) > MAX_CHARACTERS:
            return (
                f"I have not kept that: a fact may have {MAX_CHARACTERS} characters. Put more in a runbook."
            )
        if same := next((each for each in known if each.text.casefold() == fact.text.casefold()), None):
            return f"I already have that, as fact {same.number}."
        if len(known) >= MAX_FACTS:
            return f"I have not kept that: I hold {MAX_FACTS:,} facts already. Have me `forget` some."
        number = self.rows.add(fact).number
        about = literal(listed(fact.services)) if fact.services else "the whole team"
        where = "" if self.scope == PUBLIC else " It was said in private, so I use it only here."
        return (
            f"I will remember that, as fact {number}, for {about}.{where} Say `forget {number}` to drop it."
        )

    def list(self, about: str) -> str:
        facts = _matching(self.rows.visible_in(self.scope), about)
        if not facts:
            return f"I remember nothing{' about that' if about else ''}. Tell me “Remember that…”."
        return f"{_lines(facts[-_MOST_LISTED:])}\n\n{_left_out(facts)}Say `forget` and a number to drop one."

    def forget(self, which: str) -> str:
        known = self.rows.visible_in(self.scope)
        found = [each for each in known if each.number == int(which)] if which.isdecimal() else None
        found = _matching(known, which) if found is None else found
        if not found:
            return "I have no such fact here. Ask “What do you remember?”"
        if len(found) > 1:
            return (
                f"Which one? {_left_out(found)}Say `forget` and its number.\n{_lines(found[-_MOST_LISTED:])}"
            )
        self.rows.forget(found[0])
        return f"Forgotten: {literal(found[0].text)}"


def _matching(facts: Sequence[TeamFact], about: str) -> list[TeamFact]:
    wanted = content_words(about)
    return [fact for fact in facts if wanted <= content_words(" ".join((fact.text, *fact.services)))]


def _left_out(facts: Sequence[TeamFact]) -> str:
    more = len(facts) - _MOST_LISTED
    return f"{more} older ones are left out; ask “What do you remember about…”. " if more > 0 else ""


def _lines(facts: Sequence[TeamFact]) -> str:
    def line(fact: TeamFact) -> str:
        scope = listed(fact.services) or "whole team"
        about = f"{fact.author}, {fact.time.day} {fact.time:%b %Y}; {scope}"
        private = "" if fact.scope == PUBLIC else "; only here"
        return f"- **{fact.number}** {literal(fact.text)} _({literal(about)}{private})_"

    return "\n".join(map(line, facts))
