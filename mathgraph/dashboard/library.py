"""Bringing curricula into the library, and taking them out again."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

from mathgraph.core.curriculum import Curriculum
from mathgraph.core.drafts import carry, stranded, texts_of
from mathgraph.core.edits import Edit
from mathgraph.core.errors import InputError
from mathgraph.core.progress import report
from mathgraph.dashboard.open_drafts import Choices
from mathgraph.dashboard.workspace import Workspace

if TYPE_CHECKING:
    from mathgraph.dashboard.storage.store import Record

LONGEST_NAME = 120


@dataclass(frozen=True)
class Stranded:
    """An edit, with the id and last known text of each exercise that it has lost."""

    edit: Edit
    lost: tuple[tuple[str, str], ...]

    @property
    def label(self) -> str:
        kind, name = self.edit.kind.replace("-", " ").capitalize(), self.edit.value.get("name")
        return f"{kind}: {name}" if name else kind


@dataclass(frozen=True)
class Library:
    """An import has two steps. `receive` stores the files, which are previewed under some
    `choices` (`book` and `columns`); then `add` or `replace` takes them in, in one transaction.
    """

    workspace: Workspace

    def receive(self, files: Sequence[tuple[str, IO[bytes]]]) -> str:
        if not files:
            raise InputError("Choose at least one file.")
        uploads = self.workspace.store.uploads
        uploads.discard_abandoned()
        return uploads.add([(_relative(name), stream) for name, stream in files])

    def discard(self, upload: str) -> None:
        self.workspace.store.uploads.discard(upload)
        self.workspace.drafts.forget(upload)

    def add(self, upload: str, choices: Choices, name: str) -> str:
        curriculum = self.workspace.drafts.pending(upload, choices)
        report("Saving")
        book_id = self.workspace.store.add(_tidy(name), curriculum, upload, choices)
        self.workspace.drafts.keep(upload, choices, curriculum)
        return book_id

    def replace(self, book_id: str, upload: str, choices: Choices) -> int:
        """Returns the number of edits that now lack an exercise."""
        key, drafts = self.record(book_id).id, self.workspace.drafts
        curriculum = drafts.pending(upload, choices)
        report("Saving")
        before = self.workspace.store.replace(key, curriculum, upload, choices)
        drafts.forget(before.upload, set(before.digests) - {curriculum.digest})
        drafts.keep(upload, choices, curriculum)
        return len(stranded(self.workspace.store.edits(key), curriculum.positions))

    def rename(self, book_id: str, name: str) -> None:
        self.workspace.store.rename(self.record(book_id).id, _tidy(name))

    def delete(self, book_id: str) -> None:
        record = self.workspace.store.delete(self.record(book_id).id)
        self.workspace.drafts.forget(record.upload, record.digests)

    def original(self, book_id: str) -> tuple[str, bytes]:
        """The uploaded file as it came, or a zip where there were several."""
        record = self.record(book_id)
        files = self.workspace.store.uploads.files(record.upload or "")
        if len(files) == 1:
            return files[0][0].rpartition("/")[2], files[0][1]
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            while files:
                archive.writestr(*files.pop(0))
        return f"{record.name}.zip", stream.getvalue()

    def stranded(self, book_id: str, next_draft: Curriculum | None = None) -> list[Stranded]:
        """The edits that lack an exercise now, or that would in a next draft."""
        edits: Sequence[Edit] = self.workspace.open(book_id).edits
        record = self.workspace.record(book_id)
        ids = (next_draft or self.workspace.whole(book_id)).positions
        if record is None or not stranded(edits, ids):
            return []
        texts = self.workspace.store.texts(record.id)
        if next_draft:
            edits, texts = carry(edits, texts, texts_of(next_draft))
        return [
            Stranded(edit, tuple((each, texts.get(each, "")) for each in lost))
            for edit, lost in stranded(edits, ids)
        ]

    def record(self, book_id: str) -> "Record":
        record = self.workspace.record(book_id)
        if record is None or record.upload is None:
            raise InputError("This curriculum is not an upload: the server was started on it.")
        return record


def _tidy(name: str) -> str:
    words = "".join(each if each.isprintable() else " " for each in name).split()
    if not words:
        raise InputError("A curriculum needs a name.")
    return " ".join(words)[:LONGEST_NAME]


def _relative(name: str) -> str:
    """A path that stays inside whatever folder a download is unpacked in."""
    parts = re.split(r"[/\\]", re.sub(r"[\x00-\x1f]|^[A-Za-z]:(?=\\)", "", name))
    return "/".join(part for part in parts if part not in ("", ".", "..")) or "file"
