"""The entry point. Command modules import what they need inside each command, so `--help` stays quick."""

import sys

import typer

from sre_bot.cli import demo, evaluate, history, investigate, mcp, postmortem, run, setup, sources, sql, triage

app = typer.Typer(
    help="A self-hosted, read-only AI SRE for Slack.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (setup, run, demo, investigate, triage, sql, mcp, sources, history, evaluate, postmortem):
    app.add_typer(module.app)


def main() -> None:
    try:
        app(prog_name="sre-bot")
    except Exception as error:
        from sre_bot.domain.base import UserError

        if not isinstance(error, UserError):
            raise
        sys.exit(f"sre-bot: {error}")
