"""Writes docs/sources.md from the bundled manifests: `python docs/sources_page.py > docs/sources.md`."""

from collections.abc import Iterator
from itertools import groupby

from sre_bot.sources.context import SourceContext
from sre_bot.sources.manifest.spec import Manifest, SettingSpec
from sre_bot.sources.registry import build_bundled, bundled
from sre_bot.sources.signals import SIGNALS
from sre_bot.sources.table import Source

_INTRODUCTION = """\
# Sources

```sh
sre-bot sources           # which are on, and what the others need
sre-bot sources datadog   # its tables and columns; --test makes a real read
```

A source is on once its **bold** settings are in `.env` or the environment. See also
[what the bot reads from each](source-notes.md), and how to
[add your own or configure one twice](writing-a-source.md).

Most are tested only against a *stand-in*, a mock of the vendor's API.
None is tested against a live SaaS account.

## Signals

A signal is a table in the `sre` schema that asks every source that provides it. The brief reads only these.

| Signal | Providers |
|---|---|"""


def sources_page() -> str:
    sources = {kind: _example(kind, manifest) for kind, manifest in bundled().items()}
    lines = [_INTRODUCTION]
    for name in SIGNALS:
        providers = [
            source.label for source in sources.values() if name in (each.name for each in source.signals)
        ]
        lines.append(f"| `sre.{name}` | {', '.join(providers)} |")
    for kind, source in sources.items():
        lines += _section(source.label, bundled()[kind])
    return "\n".join(lines) + "\n"


def _example(kind: str, manifest: Manifest) -> Source:
    settings = {
        name: "https://example.com" if "URL" in name else "example" for name in manifest.required_settings
    }
    return build_bundled(kind, SourceContext(kind, settings))


def _section(label: str, manifest: Manifest) -> Iterator[str]:
    yield from ("", f"## {label}", "")
    for setting, alike in groupby(manifest.settings, manifest.settings.__getitem__):
        yield _setting(list(alike), setting)
    yield from ("", f"**Permissions:** {manifest.permissions}", "", f"**Tested:** {manifest.tested}")


def _setting(names: list[str], setting: SettingSpec) -> str:
    bold = "" if setting.default or setting.optional else "**"
    shown = ", ".join(f"{bold}`{name}`{bold}" for name in names)
    default = f" Default: `{setting.default}`." if setting.default else ""
    return f"- {shown}: {' '.join(setting.description.split())}{default}"


if __name__ == "__main__":
    print(sources_page(), end="")
