"""`sre-bot export` and `eval`."""

from pathlib import Path
from typing import Annotated

import typer

from sre_bot.cli.commands.options import Format, FormatOption, IdArgument

app = typer.Typer()


@app.command()
def export(
    id: IdArgument,
    to: Annotated[Path | None, typer.Option(help="A new folder for the case. Default: cases/ID.")] = None,
) -> None:
    """Freeze a past investigation as a case for `eval`."""
    import asyncio

    from sre_bot.cli.handlers.evaluate import export_case

    asyncio.run(export_case(id, to))


@app.command("eval")
def evaluate(
    cases: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="CASE",
            help="A scenario file, a recorded incident, a folder of those, or a bundled case's name. "
            "Default: every bundled case.",
        ),
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="provider:model, or none. Default: the model that the bot uses.")
    ] = None,
    prompt: Annotated[Path | None, typer.Option(help="A system prompt to try instead of the bot's.")] = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Replay cases, and report the causes found and the cost."""
    import asyncio

    from sre_bot.cli.handlers.evaluate import evaluate_cases

    asyncio.run(evaluate_cases(cases or [], model, prompt, output))
