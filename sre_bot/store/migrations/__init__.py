"""Brings a database up to this release's tables. Revisions are numbered, as their files are."""

from pathlib import Path

import sqlalchemy as sa

from sre_bot.domain.base import UserError
from sre_bot.store.database import take_turns
from sre_bot.store.tables import metadata

FOLDER = Path(__file__).parent

_VERSION = sa.Table(
    "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)


def migrate(connection: sa.Connection) -> None:
    take_turns(connection)
    newest = max(path.name[:4] for path in (FOLDER / "versions").glob("[0-9]*.py"))
    if not sa.inspect(connection).has_table(_VERSION.name):
        metadata.create_all(connection, checkfirst=False)
        _VERSION.create(connection)
        connection.execute(_VERSION.insert().values(version_num=newest))
    current = connection.execute(_VERSION.select()).scalar_one()
    if current > newest:
        raise UserError("the database was last used by a newer sre-bot; upgrade this one")
    if current < newest:
        upgrade(connection)


def upgrade(connection: sa.Connection) -> None:
    # Alembic is slow to import, and stays in memory. Only a database of an earlier release needs it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
