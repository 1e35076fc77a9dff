"""Every curriculum that this server can open: the served source, and the library's uploads."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from mathgraph.core.analysis import Analysis
from mathgraph.core.curriculum import Curriculum
from mathgraph.core.edits import Edit
from mathgraph.core.errors import InputError
from mathgraph.core.vocabulary import Vocabulary, default_vocabulary, edited, read_terms
from mathgraph.dashboard.open_drafts import Book, Draft, OpenDrafts
from mathgraph.dashboard.settings import Settings
from mathgraph.dashboard.storage import NOT_FOUND

if TYPE_CHECKING:
    from mathgraph.dashboard.storage.store import Record, Store

__all__ = ["Book", "Entry", "Workspace"]

DATABASE_FILE = "mathgraph.sqlite3"


@dataclass(frozen=True)
class Entry:
    id: str
    name: str
    size: int


class Workspace:
    """Safe to share between threads. Making one opens nothing, so a server may fork after it."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.read_only_reason = settings.read_only_reason
        self.can_edit = not self.read_only_reason
        self.is_public = settings.is_public
        self.drafts = OpenDrafts(settings, lambda upload: self.store.uploads.files(upload))
        self._database_file = settings.data_folder / DATABASE_FILE
        self._source_entry: Entry | None = None
        source = settings.source and (str(settings.source.resolve()), settings.book)
        self._source_key = f"source-{hashlib.sha256(repr(source).encode()).hexdigest()[:20]}"

    @cached_property
    def store(self) -> "Store":
        if not self.can_edit:
            raise InputError(self.read_only_reason)
        from mathgraph.dashboard.storage.store import Store

        return Store(self.settings.database_url, self._database_file)

    def open(self, book_id: str = "") -> Book:
        """The curriculum as it is now. When nothing has changed, that costs one small query."""
        record = self.record(book_id)
        draft = self._draft(record)
        revision = record.revision if record else 0
        if (book := draft.book) and book.revision == revision:
            return book
        with draft.lock:
            if draft.book is None or draft.book.revision != revision:
                draft.book = self._book(book_id, record, draft)
            return draft.book

    def listing(self) -> list[Entry]:
        """The served source, then the uploads by name."""
        if self._source_entry is None:
            source = self.drafts.source().shown
            self._source_entry = Entry("", source.name, len(source))
        # Another instance may have deleted a curriculum that this one still holds.
        held = self.drafts.opened_uploads()
        records = self.store.uploaded() if self._has_data else []
        for upload in held.keys() - {each.upload for each in records}:
            self.drafts.forget(upload, [held[upload].digest])
        return [self._source_entry, *(Entry(each.id, each.name, each.size) for each in records)]

    def edit(
        self, book_id: str, put: Iterable[Edit] = (), remove: Iterable[tuple[str, str]] = ()
    ) -> None:
        """Store and remove edits in one transaction. Everyone else's edits stay as they are."""
        self.store.change(self._writable_key(book_id), put, remove, {})

    def attach(
        self,
        book_id: str,
        name: str,
        data: bytes | None,
        put: Iterable[Edit] = (),
        remove: Iterable[tuple[str, str]] = (),
    ) -> None:
        """Like `edit`, and keep a file with the curriculum. `None` removes it."""
        self.store.change(self._writable_key(book_id), put, remove, {name: data})

    def attachment(self, book_id: str, name: str) -> bytes | None:
        record = self.record(book_id)
        return self.store.attachment(record.id, name) if record else None

    def record(self, book_id: str) -> "Record | None":
        """What the database has of a curriculum: nothing, for a source that nobody has edited."""
        if not book_id:
            return self.store.record(self._source_key) if self._has_data else None
        record = self.store.record(book_id) if self._has_data and book_id.isalnum() else None
        if record is None:
            raise InputError(NOT_FOUND)
        return record

    def whole(self, book_id: str) -> Curriculum:
        """Every exercise, of whatever kind."""
        return self._draft(self.record(book_id)).whole

    @property
    def _has_data(self) -> bool:
        """Until something is saved there is no SQLite file, and no need to load SQLAlchemy."""
        return self.can_edit and bool(self.settings.database_url or self._database_file.exists())

    def _writable_key(self, book_id: str) -> str:
        if record := self.record(book_id):
            return record.id
        self.store.add_source(self._source_key, self.drafts.source().whole)
        return self._source_key

    def _draft(self, record: "Record | None") -> Draft:
        if record and record.upload:
            return self.drafts.imported(record.upload, record.choices)
        return self.drafts.source()

    def _book(self, book_id: str, record: "Record | None", draft: Draft) -> Book:
        earlier = draft.book
        if record and earlier is None and record.digests[-1] != draft.whole.digest:
            # The served file has changed, or a newer reader sees an upload differently.
            record = self.store.reread(record, draft.whole)
        edits = self.store.edits(record.id) if record else ()
        base = draft.vocabulary = draft.vocabulary or self._vocabulary(draft.shown)
        vocabulary = edited(base, edits)
        if earlier and earlier.analysis.vocabulary.digest == vocabulary.digest:
            analysis = earlier.analysis
        else:
            analysis = Analysis(draft.shown, vocabulary, self.settings.semantic, self.drafts.cache)
        name = record.name if record and book_id else draft.shown.name
        return Book(book_id, name, analysis, edits, record.revision if record else 0, base)

    def _vocabulary(self, curriculum: Curriculum) -> Vocabulary:
        terms = self.settings.terms
        return read_terms(terms) if terms else default_vocabulary(curriculum.glossary)
