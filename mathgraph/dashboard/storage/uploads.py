"""Uploaded files, kept exactly as they came."""

import io
import secrets
import time
from collections.abc import Sequence
from typing import IO

import sqlalchemy as sa

from mathgraph.core.errors import InputError
from mathgraph.dashboard.storage.database import Database
from mathgraph.dashboard.storage.schema import chunks, curricula, uploads

CHUNK_BYTES = 1 << 20
PREVIEW_SECONDS = 24 * 3600
GONE = "These files are no longer here. Drop them on the Library page again."

_not_imported = ~sa.exists().where(curricula.c.upload == uploads.c.id)


class Uploads:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, files: Sequence[tuple[str, IO[bytes]]]) -> str:
        upload = secrets.token_hex(12)
        with self._database.writing() as connection:
            names = [name for name, _ in files]
            connection.execute(
                uploads.insert().values(id=upload, received=time.time(), names=names)
            )
            for file, (_, stream) in enumerate(files):
                number = 0
                while data := stream.read(CHUNK_BYTES):
                    chunk = {"upload": upload, "file": file, "number": number, "data": data}
                    connection.execute(chunks.insert(), chunk)
                    number += 1
        return upload

    def is_pending(self, upload: str) -> bool:
        query = sa.select(uploads.c.id).where(uploads.c.id == upload, _not_imported)
        return upload.isalnum() and self._database.value(query) is not None

    def names(self, upload: str) -> list[str]:
        query = sa.select(uploads.c.names).where(uploads.c.id == upload)
        if not upload.isalnum() or (names := self._database.value(query)) is None:
            raise InputError(GONE)
        return names

    def files(self, upload: str) -> list[tuple[str, bytes]]:
        query = sa.select(chunks.c.file, chunks.c.data).where(chunks.c.upload == upload)
        in_order = query.order_by(chunks.c.file, chunks.c.number).execution_options(yield_per=4)
        contents = [io.BytesIO() for _ in self.names(upload)]
        with self._database.reading() as connection:
            for file, data in connection.execute(in_order):
                contents[file].write(data)
        # Asking again shows that the upload was not deleted between the two reads.
        names = self.names(upload)
        return [(name, content.getvalue()) for name, content in zip(names, contents, strict=True)]

    def discard(self, upload: str) -> None:
        with self._database.writing() as connection:
            connection.execute(uploads.delete().where(uploads.c.id == upload, _not_imported))

    def discard_abandoned(self) -> None:
        is_old = uploads.c.received < time.time() - PREVIEW_SECONDS
        with self._database.writing() as connection:
            connection.execute(uploads.delete().where(is_old, _not_imported))
