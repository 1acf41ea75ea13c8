"""What the buttons and the dialog do. The same access rules hold as for questions."""

import logging
from typing import assert_never

from sre_bot.domain.events import Query
from sre_bot.domain.run import Feedback, Run
from sre_bot.intake.inbox import Inbox
from sre_bot.slack.client.api import SlackApi, SlackError
from sre_bot.slack.client.directory import Directory
from sre_bot.slack.client.rate_limits import Priority
from sre_bot.slack.outbound.surface import SlackSurface
from sre_bot.slack.render.blocks import Button
from sre_bot.slack.render.feedback import cause_dialog, dialog_text
from sre_bot.slack.render.queries import queries_dialog
from sre_bot.sources.slack_text import Json
from sre_bot.store.store import Store
from sre_bot.verification.walk import claims_of

logger = logging.getLogger(__name__)

_OTHER_RUNS = 10


class Buttons:
    def __init__(
        self, api: SlackApi, inbox: Inbox, surface: SlackSurface, directory: Directory, store: Store
    ) -> None:
        self._api = api
        self._inbox = inbox
        self._surface = surface
        self._directory = directory
        self._store = store

    async def pressed(self, body: Json) -> None:
        action, user = body["actions"][0], body["user"]["id"]
        button = Button(action["action_id"])
        run = await self._permitted(
            action["value"], user, approving=button in (Button.APPROVE, Button.REJECT)
        )
        if run is None:
            return
        match button:
            case Button.STOP:
                await self._inbox.stop(run.id, user)
            case Button.QUERIES:
                state = await self._store.state(run.id)
                claims = claims_of(state.answer.body if state.answer else state.brief)
                await self._open(body, queries_dialog(await self._queries(run), claims, run.investigation_id))
            case Button.APPROVE | Button.REJECT:
                await self._decide(run, button is Button.APPROVE, user)
            case Button.RIGHT | Button.WRONG:
                await self._inbox.judge(run.id, button is Button.RIGHT, user)
                await self._surface.redraw(run.id)
                if button is Button.WRONG:
                    await self._open(body, cause_dialog(run.id))
            case Button.GIVE_CAUSE:
                await self._open(body, cause_dialog(run.id))
            case Button.LOOK_AGAIN:
                await self._inbox.look_again(run.id, user)
            case Button.GO_ON:
                await self._inbox.go_on(run.id, user)
            case _:
                assert_never(button)
        self._surface.cards.wake()

    async def cause_given(self, body: Json) -> None:
        view, user = body["view"], body["user"]["id"]
        if run := await self._permitted(view["private_metadata"], user):
            await self._inbox.judge(
                run.id, False, user, dialog_text(view, "cause"), dialog_text(view, "hint")
            )
            await self._surface.redraw(run.id)
            self._surface.cards.wake()

    async def _decide(self, run: Run, approved: bool, user: str) -> None:
        feedback = await self._inbox.decide(run.id, approved, user)
        await self._surface.redraw(run.id)
        decision = feedback.decision
        if decision is None or (decision.user, decision.approved) != (user, approved):
            await self._post_ephemeral(run, user, f"Nothing was recorded: {_why_closed(feedback)}.")

    async def _queries(self, run: Run) -> list[Query]:
        """The run's queries, then those of the investigation's latest runs, which its answer can cite too."""
        others = [each for each in await self._store.runs(run.investigation_id) if each.kind != "notice"]
        ids = dict.fromkeys(each.id for each in (run, *others[::-1][:_OTHER_RUNS]))
        return [query for run_id in ids for query in (await self._store.state(run_id)).queries]

    async def _permitted(self, run_id: str, user: str, approving: bool = False) -> Run | None:
        run = await self._store.run(run_id)
        if run is None or run.place is None:
            return None
        info = await self._directory.channel_info(run.place.channel)
        if refusal := await self._directory.refusal(user, info, approving):
            await self._post_ephemeral(run, user, refusal)
            return None
        return run

    async def _post_ephemeral(self, run: Run, user: str, text: str) -> None:
        if run.place:
            arguments = {"user": user, "thread_ts": run.place.thread_ts, "text": text}
            await self._api.write("chat.postEphemeral", Priority.PERSON, run.place.channel, lambda: arguments)

    async def _open(self, body: Json, view: Json) -> None:
        try:
            await self._api.send(
                "views.open",
                Priority.PERSON,
                lambda: self._api.client.views_open(trigger_id=body["trigger_id"], view=view),
            )
        except SlackError as error:
            logger.warning("a dialog did not open: %s", error)


def _why_closed(feedback: Feedback) -> str:
    if feedback.decision:
        return "the first decision stands"
    return "the answer was marked wrong" if feedback.withdrawn else "this proposal has expired"
