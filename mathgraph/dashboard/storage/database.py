"""Connections and transactions, to a database whose schema is up to date."""

import logging
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from mathgraph.core.errors import InputError
from mathgraph.dashboard.storage.schema import VERSION

MIGRATIONS = Path(__file__).parent / "migrations"
MIGRATION_LOCK = int.from_bytes(b"mathgrph")
UNAVAILABLE = (
    "The database is not answering, or is full. Nothing that was saved is lost. "
    "Try again in a moment; if this lasts, the server's log has the cause."
)

_BEGIN = sa.text("BEGIN")
_log = logging.getLogger(__name__)
_migrating = threading.Lock()  # Alembic keeps its context in a global.


class Database:
    """Connects on first use. A failure is an `InputError`, and the next use tries again."""

    def __init__(self, url: str | None, default_file: Path) -> None:
        self.engine = _engine(url, default_file)
        self._is_sqlite = self.engine.dialect.name == "sqlite"
        self._begin_writing = sa.text("BEGIN IMMEDIATE") if self._is_sqlite else _BEGIN
        self._is_migrated = False

    def rows(self, query: sa.Executable, **values: Any) -> Sequence[Sequence[Any]]:
        """One query outside any transaction, and so one round trip."""
        with self._connection() as connection:
            return _first_statement(connection, query, values).all()

    def value(self, query: sa.Executable) -> Any:
        return next((row[0] for row in self.rows(query)), None)

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A transaction, which PostgreSQL needs to send a large result in parts."""
        with self._connection() as connection:
            _first_statement(connection, _BEGIN)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction: all of it is kept, or none."""
        with self._connection() as connection:
            _first_statement(connection, self._begin_writing)
            yield connection
            connection.commit()

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.connect() as connection:
                if not self._is_migrated:
                    self._migrate(connection)
                yield connection
        except sa.exc.IntegrityError as error:
            raise InputError("Someone else changed this at the same moment. Try again.") from error
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            # The driver's message names the server, so it goes to the log and not to the page.
            _log.warning("Database error: %s", getattr(error, "orig", error))
            raise InputError(UNAVAILABLE) from error

    def _migrate(self, connection: sa.Connection) -> None:
        if _version(connection) != VERSION:
            # Instances that start together take turns, and all but the first find nothing to do.
            connection.execute(self._begin_writing)
            if not self._is_sqlite:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            _upgrade(connection)
            connection.commit()
        self._is_migrated = True


def _first_statement(
    connection: sa.Connection, statement: sa.Executable, values: Mapping[str, Any] | None = None
) -> sa.CursorResult[Any]:
    """A pooled connection may have died. Trying twice costs less than a ping before every use."""
    try:
        return connection.execute(statement, values)
    except sa.exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
    connection.rollback()
    return connection.execute(statement, values)


def _version(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(sa.text("SELECT version_num FROM alembic_version"))


def _upgrade(connection: sa.Connection) -> None:
    from alembic import command, config, util

    options = config.Config(attributes={"connection": connection})
    options.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        with _migrating:
            command.upgrade(options, "head")
    except util.CommandError as error:
        raise InputError(
            "The database belongs to a newer Mathgraph, or to another program. "
            "Update Mathgraph, or set DATABASE_URL to a database of its own."
        ) from error


def _engine(url: str | None, default_file: Path) -> sa.Engine:
    """The drivers begin no transaction of their own: `Database` says when there is one."""
    if url is None:
        try:
            default_file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise InputError(f"{default_file.parent}: {error.strerror}.") from error
    try:
        address = sa.make_url(url or sa.URL.create("sqlite", database=str(default_file)))
    except (sa.exc.ArgumentError, ValueError):
        raise InputError("DATABASE_URL is not an address like postgres://user@host/name.") from None
    backend = address.get_backend_name()
    if backend == "sqlite":
        engine = sa.create_engine(
            address, isolation_level="AUTOCOMMIT", connect_args={"timeout": 20}
        )
        sa.event.listen(engine, "connect", _prepare_sqlite)
        return engine
    if backend not in ("postgres", "postgresql"):
        raise InputError(f"DATABASE_URL names a {backend} database. Use PostgreSQL.")
    return sa.create_engine(
        address.set(drivername="postgresql+psycopg"),
        isolation_level="AUTOCOMMIT",
        pool_size=4,
        max_overflow=4,
        pool_timeout=10,
        connect_args={
            "connect_timeout": 5,
            "tcp_user_timeout": 10_000,
            "prepare_threshold": None,  # A host's connection pooler may not keep them.
        },
    )


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
