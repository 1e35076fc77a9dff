"""Curricula with their edits and attachments. Each method is one transaction."""

import hashlib
import json
import secrets
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from mathgraph.core.curriculum import Curriculum
from mathgraph.core.drafts import carry, texts_of
from mathgraph.core.edits import Edit
from mathgraph.core.errors import InputError
from mathgraph.dashboard.storage import NOT_FOUND
from mathgraph.dashboard.storage.database import Database
from mathgraph.dashboard.storage.schema import attachments, curricula, edits, uploads
from mathgraph.dashboard.storage.uploads import Uploads


@dataclass(frozen=True)
class Record:
    """`revision` grows with every change, which is how instances know to look again."""

    id: str
    name: str
    revision: int
    upload: str | None
    choices: Mapping[str, Any]
    size: int
    digests: Sequence[str]


_records = sa.select(*(curricula.c[each.name] for each in fields(Record)))
_record = _records.where(curricula.c.id == sa.bindparam("id"))
_uploaded = _records.where(curricula.c.upload.is_not(None))
_edits = sa.select(edits.c.body).filter_by(curriculum=sa.bindparam("id")).order_by(edits.c.serial)


class Store:
    def __init__(self, url: str | None, default_file: Path) -> None:
        self.database = Database(url, default_file)
        self.uploads = Uploads(self.database)

    def record(self, key: str) -> Record | None:
        return next((Record(*row) for row in self.database.rows(_record, id=key)), None)

    def uploaded(self) -> list[Record]:
        records = (Record(*row) for row in self.database.rows(_uploaded))
        return sorted(records, key=lambda record: (record.name.casefold(), record.id))

    def edits(self, key: str) -> tuple[Edit, ...]:
        return _as_edits(self.database.rows(_edits, id=key))

    def texts(self, key: str) -> dict[str, str]:
        return _unpacked(self.database.value(_texts_of(key)))

    def attachment(self, key: str, name: str) -> bytes | None:
        return self.database.value(sa.select(attachments.c.data).where(_attached(key, name)))

    def add(
        self, name: str, curriculum: Curriculum, upload: str, choices: Mapping[str, Any]
    ) -> str:
        """Make an upload a curriculum. Doing it twice, as a double click does, makes one."""
        key = secrets.token_hex(5)
        row = _new_row(key, name, curriculum) | {"upload": upload, "choices": choices}
        with self.database.writing() as connection:
            connection.execute(sa.select(uploads.c.id).filter_by(id=upload).with_for_update())
            if existing := connection.scalar(sa.select(curricula.c.id).filter_by(upload=upload)):
                return existing
            connection.execute(curricula.insert(), row)
        return key

    def add_source(self, key: str, curriculum: Curriculum) -> None:
        """Give a served source the row that its edits belong to, unless it has one."""
        row = _new_row(key, "", curriculum)
        with self.database.writing() as connection:
            try:
                with connection.begin_nested():
                    connection.execute(curricula.insert(), row)
            except sa.exc.IntegrityError:
                return

    def replace(
        self, key: str, curriculum: Curriculum, upload: str, choices: Mapping[str, Any]
    ) -> Record:
        """Make an upload the next draft, and return the record as it was."""
        with self.database.writing() as connection:
            before = _claim(connection, key)
            _redraft(connection, before, curriculum, upload=upload, choices=choices)
            if before.upload != upload:
                connection.execute(uploads.delete().filter_by(id=before.upload))
        return before

    def reread(self, record: Record, curriculum: Curriculum) -> Record:
        """Move the edits to a new reading of the record's files, unless those were replaced."""
        with self.database.writing() as connection:
            current = _claim(connection, record.id)
            if (current.upload, current.choices) == (record.upload, record.choices):
                _redraft(connection, current, curriculum)
        return current

    def change(
        self,
        key: str,
        put: Iterable[Edit],
        remove: Iterable[tuple[str, str]],
        attached: Mapping[str, bytes | None],
    ) -> None:
        bodies = {_identity(edit.kind, edit.key): asdict(edit) for edit in put}
        stale = [{"stale": each} for each in (*bodies, *(_identity(*pair) for pair in remove))]
        rows = [{"curriculum": key, "identity": each, "body": bodies[each]} for each in bodies]
        with self.database.writing() as connection:
            _claim(connection, key)
            if stale:
                same = edits.delete().filter_by(curriculum=key, identity=sa.bindparam("stale"))
                connection.execute(same, stale)
            if rows:
                connection.execute(edits.insert(), rows)
            for name, data in attached.items():
                connection.execute(attachments.delete().where(_attached(key, name)))
                if data is not None:
                    row = {"curriculum": key, "name": name, "data": data}
                    connection.execute(attachments.insert(), row)

    def rename(self, key: str, name: str) -> None:
        with self.database.writing() as connection:
            _claim(connection, key)
            connection.execute(curricula.update().filter_by(id=key).values(name=name))

    def delete(self, key: str) -> Record:
        with self.database.writing() as connection:
            record = _claim(connection, key)
            connection.execute(curricula.delete().filter_by(id=key))
            connection.execute(uploads.delete().filter_by(id=record.upload))
        return record


def _claim(connection: sa.Connection, key: str) -> Record:
    """Count a revision. The lock that this takes makes other writers wait their turn."""
    revision = curricula.c.revision + 1
    connection.execute(curricula.update().filter_by(id=key).values(revision=revision))
    row = connection.execute(_record, {"id": key}).first()
    if row is None:
        raise InputError(NOT_FOUND)
    return Record(*row)


def _redraft(
    connection: sa.Connection, record: Record, curriculum: Curriculum, **changes: Any
) -> None:
    old_edits = _as_edits(connection.execute(_edits, {"id": record.id}))
    old_texts = _unpacked(connection.scalar(_texts_of(record.id)))
    new_edits, texts = carry(old_edits, old_texts, texts_of(curriculum))
    moved = [
        {"moved": _identity(new.kind, new.key), "body": asdict(new)}
        for old, new in zip(old_edits, new_edits, strict=True)
        if old != new
    ]
    if moved:
        same = edits.update().filter_by(curriculum=record.id, identity=sa.bindparam("moved"))
        connection.execute(same, moved)
    earlier = [digest for digest in record.digests if digest != curriculum.digest]
    changes |= {"size": len(curriculum), "digests": [*earlier, curriculum.digest]}
    update = curricula.update().filter_by(id=record.id)
    connection.execute(update.values(texts=_packed(texts), **changes))


def _new_row(key: str, name: str, curriculum: Curriculum) -> dict[str, Any]:
    record = Record(key, name, 1, None, {}, len(curriculum), [curriculum.digest])
    return asdict(record) | {"texts": _packed(texts_of(curriculum))}


def _identity(kind: str, key: str) -> str:
    """A hash, since PostgreSQL indexes neither long text nor every character."""
    return hashlib.sha256(json.dumps([kind, key]).encode()).hexdigest()


def _attached(key: str, name: str) -> sa.ColumnElement[bool]:
    return (attachments.c.curriculum == key) & (attachments.c.name == name)


def _as_edits(rows: Iterable[Sequence[Any]]) -> tuple[Edit, ...]:
    return tuple(
        Edit(body["kind"], body["key"], tuple(body["exercises"]), body["value"]) for (body,) in rows
    )


def _texts_of(key: str) -> sa.Executable:
    return sa.select(curricula.c.texts).filter_by(id=key)


def _packed(texts: Mapping[str, str]) -> bytes:
    return zlib.compress(json.dumps(texts).encode(), level=1)


def _unpacked(packed: bytes | None) -> dict[str, str]:
    return json.loads(zlib.decompress(packed)) if packed else {}
