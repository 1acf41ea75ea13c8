"""`sre-bot init`. Without a terminal it asks nothing, and works from the variables that are set."""

import asyncio
import logging
import signal
from collections.abc import Mapping
from pathlib import Path

from sre_bot.app.wiring import open_data
from sre_bot.cli.setup import steps
from sre_bot.cli.setup.answers import SetupAnswers, ask_channel, choose, confirm
from sre_bot.cli.setup.checks import attempt, without_secrets
from sre_bot.cli.setup.config_text import config_text, service_entries
from sre_bot.cli.setup.service_map import propose_services
from sre_bot.cli.setup.steps import SetupStep
from sre_bot.config.alerting import Alerting
from sre_bot.config.file import Config
from sre_bot.config.settings import CONFIG_FILE, ENV_FILE, Settings, load_settings, settings_from
from sre_bot.domain.base import UserError
from sre_bot.domain.services import Service, ServiceMap
from sre_bot.investigation.models import DEFAULTS
from sre_bot.slack.manifest import create_app_link
from sre_bot.sources.registry import bundled, missing_settings
from sre_bot.text.figures import counted, listed
from sre_bot.text.safe import printable


def set_up() -> bool:
    """Runs the wizard. Returns False if a test failed or the person interrupted it."""
    logging.basicConfig(handlers=[logging.NullHandler()])
    answers = SetupAnswers(load_settings().environment)
    # A closed terminal or a lost connection saves what was typed, as Ctrl-C does.
    for number in (signal.SIGHUP, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        return Wizard(answers).run()
    except (KeyboardInterrupt, EOFError):
        answers.save()
        print(f"\nStopped. What you entered is in {ENV_FILE}; run `sre-bot init` again to carry on.")
        return False
    finally:
        answers.save()


class Wizard:
    def __init__(self, answers: SetupAnswers) -> None:
        self._answers = answers
        self._failed: list[SetupStep] = []
        self._unset: list[str] = []
        self._slack_works = False

    def run(self) -> bool:
        if self._answers.interactive:
            print("Answers are tested, then added to .env. Enter skips one; Ctrl-C keeps the rest.")
        else:
            print("There is no terminal, so this uses the variables that are set and asks nothing.")
        parts = {
            "Slack": self._slack,
            "Model": self._model,
            "Sources": self._sources,
            "Services": self._services,
        }
        for heading, part in parts.items():
            print(f"\n{heading}")
            part()
        print()
        if failed := listed((step.name for step in self._failed), 20):
            print(f"Still failing: {failed}. The values are kept in {ENV_FILE}; correct them there.")
        if self._unset:
            print(f"Still to fill in, in {ENV_FILE}: {listed(self._unset, 20)}.")
        print("Next: `sre-bot status`, then `sre-bot run`.")
        return not self._failed

    def _slack(self) -> None:
        if "SLACK_BOT_TOKEN" not in self._answers:
            print(f"  Open this link to create the Slack app:\n\n{create_app_link()}\n")
        self._slack_works = self._take(steps.BOT_TOKEN)
        self._take(steps.APP_TOKEN)
        if self._slack_works:
            self._take(steps.CHANNELS)

    def _model(self) -> None:
        answers = self._answers
        if any(name in answers for name in ("SRE_AGENT_MODEL", *DEFAULTS)):
            self._take(steps.MODEL_AS_SET)
        elif answers.interactive and (picked := choose("Which, if any", steps.MODEL_LABELS, several=False)):
            self._take(steps.MODELS[picked[0]])
        else:
            print(f"  None, so answers come from the brief. To add one, set {' or '.join(DEFAULTS)}.")

    def _sources(self) -> None:
        answers = self._answers
        manifests = {kind: each for kind, each in bundled().items() if kind != "slack"}
        chosen = [kind for kind, each in manifests.items() if not missing_settings(each, answers.variables)]
        if answers.interactive:
            labels = {kind: f"{each.label}{' (set)' * (kind in chosen)}" for kind, each in manifests.items()}
            chosen += choose("Which to connect, such as 1 3", labels, several=True)
        elif not chosen:
            print("  None is set. `sre-bot sources` lists what each one needs.")
        for kind in dict.fromkeys(chosen):
            manifest = manifests[kind]
            if missing_settings(manifest, answers.variables):
                print(f"\n  {manifest.label}. Access needed: {manifest.permissions}")
            self._take(steps.source_step(kind, manifest, answers.variables))

    def _services(self) -> None:
        settings = settings_from(self._answers.variables)
        broken = {name for step in self._failed for name in step.required}
        working = {name: value for name, value in settings.environment.items() if name not in broken}
        services = asyncio.run(_proposal(settings.model_copy(update={"environment": working})))
        if settings.config_file is None:
            _create(CONFIG_FILE, config_text(services, self._shadow_channel(settings)))
            print(printable(service_entries(services)), end="")
            found = (
                f"{counted(len(services), 'service')}; check them there" if services else "no services yet"
            )
            print(f"  Wrote {CONFIG_FILE} with {found}.")
            return
        known = ServiceMap(settings.config.services)
        new = {name: each for name, each in services.items() if known.canonical(name) not in known.listed}
        print(f"  {settings.config_file} is left as it is." + " You could add under `services:`" * bool(new))
        print(printable(service_entries(new)), end="")

    def _shadow_channel(self, settings: Settings) -> str | None:
        if not self._answers.interactive:
            return None
        print("  In shadow mode, answers go to a trial channel instead of under each alert.")
        print("  To start that way, type `/invite @sre-bot` in such a channel, and name it here.")
        while channel := ask_channel("Shadow channel (Enter for none)"):
            config = Config(alerts=Alerting(shadow_channel=channel))
            trial = settings.model_copy(update={"config": config})
            if not self._slack_works or _passes(steps.CHANNELS, trial) or not confirm("Try again?"):
                break
        return channel

    def _take(self, step: SetupStep) -> bool:
        """Asks for a step's settings, tests them, and returns whether the test passed."""
        answers, about = self._answers, {**step.required, **step.optional}
        first_time = not step.required or any(name not in answers for name in step.required)
        if answers.interactive and first_time:
            unset = [name for name in (*step.defaults, *step.required, *step.sign_in) if name not in answers]
            self._ask({name: about[name] for name in unset}, step)
        answers.adopt(about)
        if missing := [name for name in step.required if name not in answers]:
            self._unset += missing
            answers.save(unanswered=missing)
            return False
        while not (passed := self._test(step)) and answers.interactive and confirm("Try again?"):
            self._ask(about, step)
        answers.save()
        if not passed:
            self._failed.append(step)
        return passed

    def _ask(self, questions: Mapping[str, str], step: SetupStep) -> None:
        for name, about in questions.items():
            self._answers.ask(name, about, step.defaults.get(name, ""))

    def _test(self, step: SetupStep) -> bool:
        return _passes(step, settings_from(self._answers.variables))


def _passes(step: SetupStep, settings: Settings) -> bool:
    [check] = without_secrets([asyncio.run(attempt(step.name, step.test(settings)))], settings)
    print(f"  {check.line()}", flush=True)
    return check.state == "ok"


async def _proposal(settings: Settings) -> dict[str, Service]:
    async with open_data(settings) as data:
        return await propose_services(data)


def _create(path: Path, text: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None
