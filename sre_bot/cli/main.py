"""The entry point. Command modules import what they need inside each command, so `--help` stays quick."""

import io
import sys
import warnings

import typer

from sre_bot.cli import (
    demo,
    evaluate,
    history,
    investigate,
    mcp,
    postmortem,
    run,
    setup,
    sources,
    sql,
    triage,
)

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
    # Ctrl-C cancels tasks that have not begun, which is no news to whoever pressed it.
    warnings.filterwarnings("ignore", "coroutine .* was never awaited")
    # Written at once, a line meets a closed pipe inside the command, where Typer ends quietly.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    try:
        app(prog_name="sre-bot")
    except Exception as error:
        from sre_bot.domain.base import UserError

        if not isinstance(error, UserError):
            raise
        sys.exit(f"sre-bot: {error}")
