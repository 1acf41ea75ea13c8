"""Brings a database up to this release's tables. Revisions are numbered, as their files are."""

from pathlib import Path

import sqlalchemy as sa

from sre_bot.domain.base import UserError
from sre_bot.store.database import take_turns

FOLDER = Path(__file__).parent


def migrate(connection: sa.Connection) -> None:
    take_turns(connection)
    newest = max(path.name[:4] for path in (FOLDER / "versions").glob("[0-9]*.py"))
    current = ""
    if sa.inspect(connection).has_table("alembic_version"):
        current = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar_one()
    if current > newest:
        raise UserError("the database was last used by a newer sre-bot; upgrade this one")
    if current < newest:
        _upgrade(connection)


def _upgrade(connection: sa.Connection) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
