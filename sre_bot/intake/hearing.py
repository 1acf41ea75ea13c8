"""Turns one message of a person's into what it asks for, inside the inbox's transaction."""

from dataclasses import dataclass
from datetime import datetime

from sre_bot.config.watching import Watching
from sre_bot.domain.asking import Asking
from sre_bot.domain.run import Investigation, Run, RunKind
from sre_bot.intake import notices
from sre_bot.intake.command_reading import asks_for_postmortem, commands_in
from sre_bot.intake.commands import Memo, ThreadOrder
from sre_bot.intake.ids import investigation_id_for, run_id_for
from sre_bot.intake.obeying import Obedience, Utterance
from sre_bot.intake.questions import asks_something, is_for_others
from sre_bot.intake.requests import report_asked_for
from sre_bot.intake.small_talk import reply_to_small_talk
from sre_bot.intake.topology import WarmTopology
from sre_bot.intake.whereabouts import Belonging, Whereabouts, is_about_channel
from sre_bot.store.intake import Intake
from sre_bot.text.safe import shorten


def is_recognised(text: str) -> bool:
    """Whether the text is a command or request that is understood without a model."""
    return bool(
        commands_in(text) or report_asked_for(text) or asks_for_postmortem(text) or is_about_channel(text)
    )


def is_follow_up(said: Utterance) -> bool:
    """Whether a reply with no mention, from the person just answered, asks the bot for something."""
    text = said.english
    is_request = asks_something(text) or report_asked_for(text) is not None or asks_for_postmortem(text)
    is_for_bot = is_request or any(isinstance(each, Memo | ThreadOrder) for each in commands_in(text))
    return is_for_bot and not is_for_others(text)


@dataclass
class Hearing:
    intake: Intake
    said: Utterance
    topology: WarmTopology
    watching: Watching
    queue_limit: int
    now: datetime

    def refuse(self) -> None:
        """Posts the utterance's text, which holds the reason for refusing, as the reply."""
        if not self.intake.run(run_id_for(self.said.key)):
            self._add("notice", self.intake.investigation_at(self.said.place) or self._open(), self.said.text)

    def hear(self) -> None:
        intake, said, text = self.intake, self.said, self.said.english
        commands = commands_in(text)
        overheard_in = None if said.addressed else intake.investigation_at(said.place)
        if not (said.addressed or overheard_in):
            return
        is_new = not intake.run(run_id_for(said.key))
        if not is_new or ((commands or said.asking.english) and not intake.is_first_hearing(said.key)):
            return
        if overheard_in:
            self._reply(self._obedience(overheard_in), overheard_in)
            return
        report = None if asks_for_postmortem(text) else report_asked_for(text)
        kind: RunKind = "postmortem" if asks_for_postmortem(text) else "report" if report else "question"
        whereabouts = Whereabouts(intake, said.place, said.around, self.now)
        found = whereabouts.find(
            text, said.asking.links, needs_incident=kind != "question" and report != "handover"
        )
        investigation_id = self._join(found)
        if said.place.user:
            intake.conversation(said.place).talk_with(said.place.user, self.now)
        if fixed := found.reply or (said.asking.english and reply_to_small_talk(text)):
            self._add("notice", investigation_id, fixed)
            return
        obedience = self._obedience(investigation_id)
        if self._reply(obedience, investigation_id) and (kind != "report" or obedience.replies):
            return
        if intake.waiting("question", "postmortem", "report") >= self.queue_limit:
            self._add("notice", investigation_id, notices.queue_full(self.queue_limit))
            return
        # In a thread about something else, a catch-up is a question about that thread.
        if report == "catch_up" and self._is_other_thread(found, investigation_id):
            kind, report = "question", None
        context = {
            "incident": found.reads,
            "follows": found.follows,
            "is_incident_channel": found.is_incident_channel,
        }
        self._add(
            kind, investigation_id, said.text, said.asking.model_copy(update={**context, "report": report})
        )

    def _obedience(self, investigation_id: str) -> Obedience:
        obedience = Obedience(
            self.intake, self.said, investigation_id, self.topology, self.watching, self.now
        )
        obedience.obey(commands_in(self.said.english))
        return obedience

    def _reply(self, obedience: Obedience, investigation_id: str) -> bool:
        """Queues the commands' replies, and returns whether the message is fully answered."""
        if obedience.replies:
            self._add("notice", investigation_id, "\n\n".join(obedience.replies))
        return obedience.is_answered

    def _is_other_thread(self, found: Belonging, investigation_id: str) -> bool:
        standing, place = self.intake.incidents.standing(investigation_id), self.said.place
        return place.ts != place.thread_ts and not (found.reads or standing.episodes or standing.look)

    def _join(self, found: Belonging) -> str:
        if found.investigation_id is None:
            return self._open()
        self.intake.add_thread(self.said.place, found.investigation_id)
        return found.investigation_id

    def _open(self) -> str:
        said = self.said
        title, where = (
            shorten(said.text, 150) or "A question",
            {"scope": said.place.scope, "place": said.place},
        )
        opened = Investigation(id=investigation_id_for(said.key), title=title, opened_at=self.now, **where)
        self.intake.add_investigation(opened)
        return opened.id

    def _add(self, kind: RunKind, investigation_id: str, text: str, asking: Asking | None = None) -> None:
        said = self.said
        self.intake.add_run(
            Run(
                id=run_id_for(said.key),
                investigation_id=investigation_id,
                kind=kind,
                created_at=self.now,
                place=said.place,
                text=text,
                alert=said.under if kind == "question" else None,
                asking=asking,
            )
        )
