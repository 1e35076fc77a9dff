"""Reading the served source and the uploads, and holding what was read."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mathgraph.core import limits
from mathgraph.core.analysis import Analysis
from mathgraph.core.cache import Cache
from mathgraph.core.curriculum import Curriculum
from mathgraph.core.edits import Edit
from mathgraph.core.loading import open_analysis
from mathgraph.core.readers import read_files
from mathgraph.core.vocabulary import Vocabulary
from mathgraph.dashboard.settings import Settings
from mathgraph.dashboard.shelf import Shelf

if TYPE_CHECKING:
    from mathgraph.core.readers.preview import Preview

OPEN_EXERCISES_LOCAL = 250_000
OPEN_EXERCISES_DEPLOYED = 20_000

# How an upload is read: its `book` and its `columns`.
Choices = Mapping[str, Any]
Files = Sequence[tuple[str, bytes]]

_SOURCE = ("", "")


@dataclass(frozen=True)
class Book:
    """A curriculum at one `revision`. `base_vocabulary` is its vocabulary before any edit."""

    id: str
    name: str
    analysis: Analysis
    edits: tuple[Edit, ...]
    revision: int
    base_vocabulary: Vocabulary


@dataclass
class Draft:
    """A curriculum in memory. `whole` is more than is `shown` where only some kinds are served."""

    whole: Curriculum
    shown: Curriculum
    vocabulary: Vocabulary | None = None
    book: Book | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def __len__(self) -> int:
        return len(self.whole)


class OpenDrafts:
    """`most_exercises` is the largest upload that this server has memory for."""

    def __init__(self, settings: Settings, files_of: Callable[[str], Files]) -> None:
        self._settings = settings
        self._files_of = files_of
        usual = OPEN_EXERCISES_LOCAL if settings.is_local else OPEN_EXERCISES_DEPLOYED
        capacity = settings.open_exercises or usual
        self._shelf: Shelf[tuple[str, str], Draft] = Shelf(capacity)
        self.most_exercises = min(max(capacity, OPEN_EXERCISES_DEPLOYED), limits.MAX_EXERCISES)

    @cached_property
    def cache(self) -> Cache:
        return Cache(self._settings.cache_folder)

    def source(self) -> Draft:
        return self._shelf.get(_SOURCE, self._read_source)

    def imported(self, upload: str, choices: Choices) -> Draft:
        return self._upload(upload, choices, self.cache)

    @contextmanager
    def reading(self, share: float = 1) -> Iterator[None]:
        """One file at a time, within this share of what the server has memory for."""
        with self._shelf.turn(), limits.room_for(self.most_exercises, share):
            yield

    def preview(self, upload: str, choices: Choices) -> "Preview":
        from mathgraph.core.readers.preview import preview

        with self.reading():
            return preview(self._files_of(upload), choices.get("columns"))

    def pending(self, upload: str, choices: Choices) -> Curriculum:
        """An upload that is being previewed. It stays out of the cache: it may be abandoned."""
        with limits.room_for(self.most_exercises):
            return self._upload(upload, choices, Cache()).whole

    def keep(self, upload: str, choices: Choices, read: Curriculum) -> None:
        """Put a pending upload in the cache, now that it is imported."""
        self.cache.get(repr(_key(upload, choices)), lambda: read, read.digest)

    def opened_uploads(self) -> dict[str, Curriculum]:
        """The uploads in memory that were opened as books, and so were once in the library."""
        held = self._shelf.items()
        return {key[0]: draft.whole for key, draft in held if draft.book and key != _SOURCE}

    def forget(self, upload: str | None, digests: Iterable[str] = ()) -> None:
        """Drop an upload from memory, and the results for `digests` from the cache."""
        for key, draft in self._shelf.items():
            if key[0] == upload and key != _SOURCE:
                self._shelf.drop(key)
                if draft.book:
                    draft.book.analysis.cache = Cache()  # A page may still be working on it.
        for digest in digests:
            self.cache.evict(digest)

    def _read_source(self) -> Draft:
        settings = self._settings
        analysis = open_analysis(
            settings.source, self.cache, settings.book, (), settings.terms, settings.semantic
        )
        whole = analysis.curriculum
        shown = whole.of_kinds(settings.kinds) if settings.kinds else whole
        return Draft(whole, shown, analysis.vocabulary)

    def _upload(self, upload: str, choices: Choices, cache: Cache) -> Draft:
        key = _key(upload, choices)

        def parse() -> Curriculum:
            return read_files(self._files_of(upload), choices.get("book"), choices.get("columns"))

        def load() -> Draft:
            self.forget(upload)  # Previews under other choices.
            curriculum = cache.get(repr(key), parse, lambda read: read.digest)
            return Draft(curriculum, curriculum)

        return self._shelf.get(key, load)


def _key(upload: str, choices: Choices) -> tuple[str, str]:
    return upload, json.dumps(choices, sort_keys=True)
