"""Where alerts, questions and button presses come in.

Each method stores what it was given, enqueues the work and returns, so the sender can then be
acknowledged. Calling one again with the same message changes nothing.
"""

import json
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any, TypeVar

from sre_bot.alerts.grouping import Reason
from sre_bot.config.alerting import Alerting
from sre_bot.config.watching import Watching
from sre_bot.domain.alert import Alert
from sre_bot.domain.asking import Asking
from sre_bot.domain.base import Clock, utc_now
from sre_bot.domain.caller import PUBLIC
from sre_bot.domain.episode import Arrival
from sre_bot.domain.run import Decision, Feedback, Place, Run, UnreadMessage, Verdict
from sre_bot.intake import metrics, notices
from sre_bot.intake.apply_grouping import Filed, file_post
from sre_bot.intake.command_reading import commands_in
from sre_bot.intake.corrections import Corrections, why_after_button
from sre_bot.intake.hearing import Hearing, is_follow_up, is_recognised
from sre_bot.intake.ids import investigation_id_for, run_id_for
from sre_bot.intake.language import Translator, needs_translating
from sre_bot.intake.obeying import Utterance
from sre_bot.intake.questions import is_for_others
from sre_bot.intake.small_talk import reply_to_small_talk
from sre_bot.intake.topology import WarmTopology
from sre_bot.intake.watch_requests import WatchRequests
from sre_bot.redact import Redactor
from sre_bot.store.conversations import ConversationRows
from sre_bot.store.intake import Intake, WorkQueues, take_in
from sre_bot.store.schedule import Schedule
from sre_bot.store.store import Store

T = TypeVar("T")

MAX_QUESTION = 40_000

_FOLLOW_UP_WITHIN = timedelta(minutes=15)

log = logging.getLogger(__name__)


class Inbox:
    def __init__(
        self,
        store: Store,
        queues: WorkQueues,
        redactor: Redactor,
        topology: WarmTopology,
        config: Alerting,
        home_scope: str = PUBLIC,
        clock: Clock = utc_now,
        watching: Watching | None = None,
        service_scopes: Mapping[str, str] | None = None,
        translate: Translator | None = None,
    ) -> None:
        """`home_scope` is the scope of the bot's home channel. `service_scopes` overrides it by service."""
        self._service_scopes = service_scopes or {}
        self._translate = translate
        self._store = store
        self._queues = queues
        self._redactor = redactor
        self._topology = topology
        self._config = config
        self._home_scope = home_scope
        self._clock = clock
        self._watching = watching or Watching()

    async def accept_alert(self, alert: Alert, place: Place | None, key: str) -> Reason:
        return (await self.accept_post([alert], place, key))[0].reason

    async def accept_post(self, alerts: Sequence[Alert], place: Place | None, key: str) -> list[Filed]:
        """`key` identifies the post. An edit that changes a status or severity counts as a new alert."""
        keyed = {
            f"{key}:{alert.status}:{alert.severity}{f':{at}' if at else ''}": self._clean(alert)
            for at, alert in enumerate(alerts)
        }
        filed = await self._admit(keyed, place)
        for each in filed:
            metrics.ALERTS.labels(each.reason).inc()
            level = logging.WARNING if each.reason is Reason.PRIVATE else logging.INFO
            if each.reason is not Reason.REDELIVERED:
                log.log(level, "alert", extra={"reason": each.reason, "title": each.alert.title, "key": key})
        return filed

    async def accept_question(
        self, text: str, place: Place, author: str = "", under: Alert | None = None
    ) -> None:
        await self.accept_message(Utterance(text, place, author=author, under=under))

    async def accept_message(self, said: Utterance) -> None:
        """Takes in a message that is addressed to the bot."""
        if len(said.text) > MAX_QUESTION:
            refusal = Utterance(notices.too_long(MAX_QUESTION), said.place)
            await self._take(lambda intake: self._hearing(intake, refusal).refuse())
        else:
            said = await self._understood(self._cleaned(said))
            await self._take(lambda intake: self._hearing(intake, said).hear())

    async def keep_unread(self, channel: str, content: Mapping[str, Any]) -> None:
        """Stores a message for later, because judging it needs a call to Slack, which may be down."""
        text = json.dumps(self._redactor.value(content))

        def keep(intake: Intake) -> None:
            intake.work.append(UnreadMessage(key=intake.schedule.keep_unread(text), channel=channel))

        await self._take(keep)

    async def read_unread(self, key: str, read: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        """Reads a stored message and then deletes it, so that a refused person's words are not kept."""
        if text := await self._store.mark(key):
            await read(json.loads(text))
            await Schedule(self._store.database).forget_unread(key)

    def services_in(self, text: str) -> set[str]:
        return self._topology.named_in(text)

    async def knows_thread(self, place: Place) -> bool:
        return await self._take(lambda intake: intake.investigation_at(place)) is not None

    async def talking_with(self, place: Place) -> str | None:
        """The person who may follow up in this thread without a mention."""
        since = self._clock() - _FOLLOW_UP_WITHIN
        return await self._store.database.read(lambda db: ConversationRows(db, place).talking_with(since))

    async def talk_with(self, place: Place, user: str) -> None:
        await self._take(lambda intake: intake.conversation(place).talk_with(user, self._clock()))

    async def stop_talking(self, place: Place) -> None:
        await self._take(lambda intake: intake.conversation(place).stop_talking())

    async def accept_reply(self, said: Utterance) -> None:
        """Takes in a thread reply with no mention, if it is a command or a follow-up to an answer."""
        said = self._cleaned(replace(said, text=said.text[:MAX_QUESTION], addressed=False))
        partner = await self.talking_with(said.place)
        if partner and (partner != said.place.user or is_for_others(said.text)):
            await self.stop_talking(said.place)
        elif partner and not reply_to_small_talk(said.text):
            said = await self._understood(said)
            said = replace(said, addressed=is_follow_up(said))

        if said.addressed or self.is_command(said.english):
            await self._take(lambda intake: self._hearing(intake, said).hear())

    async def go_on(self, run_id: str, user: str) -> None:
        """Continues a run that ran out of budget, once, with a new budget."""

        def ask(intake: Intake) -> None:
            run, again = intake.run(run_id), run_id_for(f"{run_id}:go on")
            if run is None or run.place is None or intake.run(again):
                return
            asking = (run.asking or Asking()).model_copy(update={"renews_budget": True})
            place = run.place.model_copy(update={"user": user})
            kind, text = (
                ("question", run.text) if run.kind == "question" else ("second_look", notices.GOING_ON)
            )
            fresh = {
                "id": again,
                "created_at": self._clock(),
                "status": "queued",
                "alert": None,
                "points_to": None,
            }
            intake.add_run(
                run.model_copy(update={**fresh, "kind": kind, "text": text, "place": place, "asking": asking})
            )

        await self._take(ask)

    @staticmethod
    def is_command(text: str) -> bool:
        """A message that opens with a mention of somebody else is not for the bot."""
        return not text.lstrip().startswith("@") and bool(commands_in(text))

    async def stop(self, run_id: str, user: str) -> None:
        await self._take(lambda intake: intake.stop(run_id, user))

    async def decide(self, run_id: str, approved: bool, user: str) -> Feedback:
        """Records the first decision on a fix and returns it. Approval starts a watch; nothing is run."""

        def record(intake: Intake) -> Feedback:
            feedback, run, now = intake.feedback(run_id), intake.run(run_id), self._clock()
            if run is None or not feedback.can_decide(now):
                return feedback
            if approved and run.place:
                watches = WatchRequests(intake, run.investigation_id, self._watching, now)
                watches.watch_fix(run.place.model_copy(update={"user": user}))
            return intake.save_feedback(run_id, decision=Decision(approved=approved, user=user, time=now))

        return await self._take(record)

    async def judge(self, run_id: str, right: bool, user: str, cause: str = "", hint: str = "") -> Feedback:
        """Records a Right or Wrong verdict, replacing any earlier one."""
        said = {"cause": self._redactor.text(cause.strip()), "hint": self._redactor.text(hint.strip())}
        verdict = Verdict(right=right, user=user, time=self._clock(), **said)

        def record(intake: Intake) -> Feedback:
            run = intake.run(run_id)
            return (
                Corrections(intake, run.investigation_id, verdict.time).judge(run_id, verdict)
                if run
                else Feedback()
            )

        return await self._take(record)

    async def look_again(self, run_id: str, user: str) -> None:
        """Starts another look after an answer was overturned or its fix tried, once for each verdict."""

        def ask(intake: Intake) -> None:
            run, feedback = intake.run(run_id), intake.feedback(run_id)
            if run is None or run.place is None:
                return
            standing = intake.incidents.standing(run.investigation_id)
            if feedback.withdrawn or standing.is_overturned or standing.tried:
                why, place = why_after_button(feedback.verdict), run.place.model_copy(update={"user": user})
                Corrections(intake, run.investigation_id, self._clock()).look_again(run_id + why, place, why)

        await self._take(ask)

    async def _take(self, work: Callable[[Intake], T]) -> T:
        return await take_in(self._store.database, work, self._queues)

    def _clean(self, alert: Alert) -> Alert:
        clean = Alert.model_validate(self._redactor.value(alert.model_dump(mode="json")))
        return clean.model_copy(update={"service": self._topology.service_of(clean)})

    async def _admit(self, alerts: Mapping[str, Alert], post: Place | None) -> list[Filed]:
        now = self._clock()
        scope = self._home_scope if post is None or self._config.shadow_channel else post.scope
        if post and post.private and scope == PUBLIC:
            return [Filed(Reason.PRIVATE, alert) for alert in alerts.values()]
        own = {} if post else self._service_scopes
        arrivals = {
            key: Arrival(
                alert=alert,
                time=alert.time if post else now,
                scope=own.get(alert.service or "", scope),
                post=post,
            )
            for key, alert in alerts.items()
        }
        graph = self._topology.graph
        return await self._take(lambda intake: file_post(intake, arrivals, graph, self._config, now))

    def _cleaned(self, said: Utterance) -> Utterance:
        asking = Asking.model_validate(self._redactor.value(said.asking.model_dump(mode="json")))
        text, author = self._redactor.text(said.text), self._redactor.text(said.author)
        return replace(
            said, text=text, author=author, under=said.under and self._clean(said.under), asking=asking
        )

    async def _understood(self, said: Utterance) -> Utterance:
        """Adds an English translation if needed. Slack sends a mention twice; it is translated once."""
        if self._translate is None or not needs_translating(said.text) or is_recognised(said.text):
            return said
        run_id = run_id_for(said.key)
        if await self._store.run(run_id) or await self._store.mark(f"heard:{said.key}") is not None:
            return said
        owner = await self._take(lambda intake: intake.investigation_at(said.place))
        whose = {"id": run_id, "investigation_id": owner or investigation_id_for(said.key)}
        english = await self._translate(
            Run(**whose, kind="question", created_at=self._clock(), text=said.text)
        )
        return replace(said, asking=said.asking.model_copy(update={"english": self._redactor.text(english)}))

    def _hearing(self, intake: Intake, said: Utterance) -> Hearing:
        return Hearing(intake, said, self._topology, self._watching, self._config.queue_limit, self._clock())
