"""What `init` has been told so far, and how it asks."""

import sys
from collections.abc import Iterable, Mapping
from getpass import getpass

from sre_bot.config.env_file import append_lines, assignment, read_env_file
from sre_bot.config.settings import ENV_FILE, is_secret
from sre_bot.text.safe import printable

_HEADER = "# Settings for sre-bot, listed in docs/configuration.md. Keep this file out of git."


class SetupAnswers:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self.interactive = sys.stdin.isatty()
        self._saved = read_env_file(ENV_FILE)
        self._given = {name: value for name, value in environment.items() if value.strip()}
        self._unsaved: dict[str, str] = {}
        self._exported = {name for name, value in self._given.items() if self._saved.get(name) != value}

    @property
    def variables(self) -> dict[str, str]:
        return dict(self._given)

    def __contains__(self, name: str) -> bool:
        return name in self._given

    def ask(self, name: str, about: str, default: str = "") -> None:
        """An empty answer leaves the setting as it is, or takes the default."""
        secret, known = is_secret(name), self._given.get(name)
        shown = "as before" if known and (secret or "@" in known) else known or default
        print(f"  {about}")
        prompt = printable(f"  {name}{' (hidden)' * secret}{f' [{shown}]' * bool(shown)}: ")
        if typed := _as_pasted(getpass(prompt) if secret else input(prompt), name):
            self.set(name, typed)
        elif default and not known:
            self.set(name, default)

    def set(self, name: str, value: str) -> None:
        if name in self._exported and value != self._given[name]:
            print(f"  Your shell sets {name} too, and that wins over .env. Run `unset {name}` afterwards.")
        self._given[name] = self._unsaved[name] = value

    def adopt(self, names: Iterable[str]) -> None:
        """Marks settings that only the shell has for saving, so that the bot starts from any shell."""
        for name in names:
            # The AWS credential chain finds these by itself, and they are often temporary.
            if name in self._given and not self._saved.get(name) and not name.startswith("AWS_"):
                self._unsaved[name] = self._given[name]

    def save(self, unanswered: Iterable[str] = ()) -> None:
        """Appends new values to .env, and a blank entry for each `unanswered` setting that has none."""
        lines = [] if ENV_FILE.exists() else [_HEADER]
        new = dict.fromkeys((name for name in unanswered if name not in self._saved), "") | {
            name: value for name, value in self._unsaved.items() if value != self._saved.get(name)
        }
        for name, value in new.items():
            lines += ["# This takes the place of the value above."] * bool(self._saved.get(name))
            lines.append(assignment(name, value))
        if new:
            append_lines(ENV_FILE, lines)
        self._saved |= new
        self._unsaved.clear()


def confirm(question: str) -> bool:
    return not input(f"  {question} [Y/n]: ").strip().lower().startswith("n")


def ask_channel(question: str) -> str | None:
    """Asks for a channel, and returns its id or its #name."""
    typed = _as_pasted(input(f"  {question}: "), "shadow_channel").removeprefix("#")
    return (typed if typed.isupper() else f"#{typed}") if typed else None


def choose(question: str, options: Mapping[str, str], several: bool) -> list[str]:
    """`options` maps names to labels. Either a name or a number picks one."""
    numbered = {str(number): name for number, name in enumerate(options, 1)}
    print(*(f"  {number:>2}. {options[name]}" for number, name in numbered.items()), sep="\n")
    while True:
        typed = input(f"  {question}: ").lower().replace(",", " ").split()
        picked = list(dict.fromkeys(numbered.get(word, word) for word in typed))
        if set(picked) <= set(options) and (several or len(picked) <= 1):
            return picked
        print(f"  Type {'numbers' if several else 'a number'} from 1 to {len(options)}, or nothing.")


def _as_pasted(typed: str, name: str) -> str:
    """Strips the quotes, `export` and `NAME=` that people paste along with a value."""
    value = printable(typed).strip().removeprefix("export ").removeprefix(f"{name}=")
    return value[1:-1].strip() if len(value) > 1 and value[0] == value[-1] in "'\"" else value
