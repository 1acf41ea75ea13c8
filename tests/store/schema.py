"""A new database is made from the declared tables, so an upgraded one must end up the same."""

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from sre_bot.store.migrations import upgrade
from sre_bot.store.tables import metadata


def differences_after_migrating(db):
    metadata.drop_all(db)
    db.exec_driver_sql("DROP TABLE IF EXISTS alembic_version")
    upgrade(db)
    return compare_metadata(MigrationContext.configure(db, opts={"compare_server_default": True}), metadata)
