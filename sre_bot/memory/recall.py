"""Picks the facts and runbook passages that apply to an incident or a question."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from sre_bot.domain.brief import Brief, Note
from sre_bot.domain.fact import TeamFact
from sre_bot.domain.naming import content_words, names
from sre_bot.domain.services import ServiceMap
from sre_bot.memory.passages import Passage
from sre_bot.text.safe import shorten

_FACTS_FOR_PEOPLE = 3
_FACTS_FOR_MODEL = 15
_MOST_PASSAGES = 2
_EXCERPT_FOR_PEOPLE = 160
_EXCERPT_FOR_MODEL = 1200
_EVERY_INCIDENT = content_words(
    "error high low rate alert firing failing prod production why what how do i we"
)


@dataclass(frozen=True)
class Topic:
    services: Collection[str]
    """Every spelling of the services' names."""
    text: str

    @classmethod
    def of(cls, brief: Brief | None, question: str, services: ServiceMap) -> "Topic":
        if brief is None:
            return cls(
                services.spellings(
                    name for name in services.spellings(services.listed) if names(question, name)
                ),
                question,
            )
        suspects = [each for each in brief.suspects if each.stands_out and not each.victim_of][:2]
        named = filter(None, (*(each.service for each in suspects), brief.service))
        return cls(
            services.spellings(named),
            " ".join((brief.title, question, *(each.title for each in suspects[:1]))),
        )

    @cached_property
    def words(self) -> set[str]:
        """The topic's distinctive words. One- and two-digit numbers would match any page by chance."""
        words = content_words(self.text) - content_words(" ".join(self.services)) - _EVERY_INCIDENT
        return {word for word in words if len(word) > 2 or not word.isdecimal()}

    def is_named_in(self, text: str) -> bool:
        # The substring test is a fast filter before the whole-word match.
        lower = text.lower()
        return any(service.lower() in lower and names(text, service) for service in self.services)

    def is_named_in_path(self, path: str) -> bool:
        return self.is_named_in(path.rpartition(".")[0])

    def overlap(self, text: str) -> int:
        return len(self.words & content_words(text))


@dataclass(frozen=True)
class Recalled:
    notes: tuple[Note, ...] = ()
    """The notes shown in the brief."""
    for_model: tuple[str, ...] = ()


def recall_team(topic: Topic, facts: Sequence[TeamFact], passages: Sequence[Passage]) -> Recalled:
    """Ranks facts and passages. Team-wide facts go to the model; people see only the relevant ones."""
    scored = [(_fit_of_fact(fact, topic), fact) for fact in facts]
    ranked = sorted((pair for pair in scored if pair[0] >= 0), key=lambda pair: (-pair[0], -pair[1].number))
    shown = [fact for fit, fact in ranked if fit >= 2][:_FACTS_FOR_PEOPLE]
    pages = _best_passages(topic, passages)
    return Recalled(
        notes=(
            *(Note(kind="fact", text=_fact_text(fact)) for fact in shown),
            *(
                Note(kind="runbook", text=_passage_text(each, _EXCERPT_FOR_PEOPLE), url=each.url)
                for each in pages
            ),
        ),
        for_model=(
            *(_fact_text(fact) for _, fact in ranked[:_FACTS_FOR_MODEL]),
            *(f"Runbook {_passage_text(each, _EXCERPT_FOR_MODEL)}" for each in pages),
        ),
    )


def _fit_of_fact(fact: TeamFact, topic: Topic) -> int:
    """How relevant a fact is to the topic. Negative if it is about other services."""
    is_ours = topic.is_named_in(" ".join((fact.text, *fact.services))) or any(
        names(topic.text, service) for service in fact.services
    )
    return 10 + topic.overlap(fact.text) if is_ours else -1 if fact.services else topic.overlap(fact.text)


def _best_passages(topic: Topic, passages: Sequence[Passage]) -> list[Passage]:
    """The best passage of each of the best pages.

    The best one about the service is always kept, since other pages can outscore it by chance.
    """
    best: dict[tuple[str, str | None], tuple[int, Passage]] = {}
    for passage in passages:
        if (fit := _fit_of_passage(passage, topic)) > best.get(page := (passage.path, passage.url), (0,))[0]:
            best[page] = (fit, passage)
    ranked = [passage for _, passage in sorted(best.values(), key=lambda pair: -pair[0])]
    chosen = ranked[:_MOST_PASSAGES]
    own = next((each for each in ranked if topic.is_named_in(_subject_of(each))), None)
    return chosen if own is None or own in chosen else [*chosen[:-1], own]


def _fit_of_passage(passage: Passage, topic: Topic) -> int:
    """How relevant a passage is. 0 if it only mentions the service or the fault in passing."""
    subject = _subject_of(passage)
    is_ours, is_mentioned = topic.is_named_in(subject), topic.is_named_in(passage.text)
    in_headings = topic.overlap(subject)
    is_about_it = is_ours or in_headings >= 2
    in_text = topic.overlap(passage.text) if is_about_it or is_mentioned else 0
    if is_about_it or (is_mentioned and in_headings + in_text >= 2):
        return 5 * is_ours + 2 * is_mentioned + 3 * in_headings + in_text
    return 0


def _subject_of(passage: Passage) -> str:
    return f"{passage.path.rpartition('.')[0]} {passage.front_matter} {passage.title} {passage.heading}"


def _fact_text(fact: TeamFact) -> str:
    return f"{fact.text} ({fact.author}, {fact.time.day} {fact.time:%b})"


def _passage_text(passage: Passage, length: int) -> str:
    heading = f", “{passage.heading}”" if passage.heading else ""
    return f"`{passage.path}`{heading}: {shorten(passage.text.replace('```', '`'), length)}"
