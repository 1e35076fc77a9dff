"""Exercises as unit vectors of weighted features."""

import hashlib
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.arrays import Floats, Ints, Mask
from mathgraph.core.incidence import reciprocal
from mathgraph.core.matching.features import FAMILIES, FeatureReader, Features
from mathgraph.core.matching.parsed import Gist, Parsed
from mathgraph.core.progress import report
from mathgraph.core.sparse import sparse_rows, stacked

if TYPE_CHECKING:
    from mathgraph.core.analysis import Analysis

TEXTS_AT_ONCE = 1_000
# In a large book, what only one exercise has is mostly its story. In a small one it need not be.
LEAST_LONE_WEIGHT, SMALL_BOOK = 0.3, 80
UNSEEN_WEIGHT = 0.6
READING = "Reading wording and formulas"

_FAMILY_BITS = 32
_WEIGHTS = np.array([family.weight for family in FAMILIES.values()])
_GROWTHS = np.array([family.growth for family in FAMILIES.values()])


class _Batch(NamedTuple):
    """Some exercises' features: each pair of `rows` and `columns` is a row that has a key."""

    keys: Ints
    rows: Ints
    columns: Ints
    forms: Ints


def _hashed(exercises: Iterable[Features]) -> tuple[Ints, Ints, Ints]:
    """Each feature's row and key, and each exercise's form key.

    A feature's key is its family's number, followed by a hash of its name.
    """
    hashes, sizes, forms = array("I"), array("i"), bytearray()
    for families, form in exercises:
        sizes.extend(map(len, families.values()))
        hashes.fromlist([*map(crc32, map(str.encode, chain.from_iterable(families.values())))])
        forms += hashlib.blake2b(form.encode(), digest_size=8).digest()
    rows, family = np.divmod(np.repeat(np.arange(len(sizes)), sizes), len(FAMILIES))
    return rows, family << _FAMILY_BITS | np.asarray(hashes), np.frombuffer(forms, dtype=np.int64)


def _batch(exercises: Iterable[Features]) -> _Batch:
    rows, keys, forms = _hashed(exercises)
    distinct, columns = np.unique(keys, return_inverse=True)
    cells = np.sort(rows << 32 | columns)
    cells = cells[np.diff(cells, prepend=-1) > 0]
    return _Batch(distinct, (cells >> 32).astype(np.int16), cells.astype(np.int32), forms)


def _batches(exercises: Iterable[Features], count: int) -> list[_Batch]:
    remaining, batches = iter(exercises), []
    for start in range(0, count, TEXTS_AT_ONCE):
        if count > TEXTS_AT_ONCE:
            report(READING, start / count)
        batches.append(_batch(islice(remaining, TEXTS_AT_ONCE)))
    return batches


@dataclass(frozen=True)
class Space:
    """The features of one book, as sorted `keys`, each weighted by its `rarity` there."""

    keys: Ints
    rarity: Floats

    @classmethod
    def of(cls, batches: list[_Batch], count: int) -> "Space":
        keys, places = np.unique(np.concatenate([b.keys for b in batches]), return_inverse=True)
        users = np.bincount(places, np.concatenate([np.bincount(b.columns) for b in batches]))
        rarity = np.log((count + 1) / (users + 0.5)) / np.log(count + 1) + 0.02
        rarity[users == 1] *= max(LEAST_LONE_WEIGHT, (1 + count / SMALL_BOOK) ** -0.5)
        return cls(keys, rarity.astype(np.float32))

    def columns(self, keys: Ints) -> Ints:
        """Each key's column, or -1 for a feature that the book does not have."""
        places = np.searchsorted(self.keys, keys)
        known = places < len(self.keys)
        known[known] = self.keys[places[known]] == keys[known]
        return np.where(known, places, -1)

    def is_in(self, family: str) -> Mask:
        return self.keys >> _FAMILY_BITS == list(FAMILIES).index(family)

    def columns_of(self, features: Features) -> Ints:
        """The columns of one exercise's features, family after family."""
        return self.columns(_hashed([features])[1])

    def place(self, exercises: Iterable[Features], count: int) -> tuple[csr_array, Ints]:
        """The vectors and form keys of any exercises, in the book or not."""
        return self.place_batches(_batches(exercises, count))

    def place_batches(self, batches: list[_Batch]) -> tuple[csr_array, Ints]:
        forms = np.concatenate([batch.forms for batch in batches])
        cells = sum(len(batch.columns) for batch in batches)
        return stacked(map(self._vectors, batches), (len(forms), len(self.keys)), cells), forms

    def _vectors(self, batch: _Batch) -> csr_array:
        count, rows = len(batch.forms), batch.rows.astype(np.intp)
        columns = self.columns(batch.keys)[batch.columns]
        known = columns >= 0
        # A feature that the book lacks has no column, but it still takes its share of the length.
        values = np.full(len(columns), UNSEEN_WEIGHT)
        values[known] = self.rarity[columns[known]]
        groups = rows * len(FAMILIES) + (batch.keys >> _FAMILY_BITS)[batch.columns]
        squares = np.bincount(groups, values**2, count * len(FAMILIES)).reshape(count, -1)
        shares = np.where(squares > 0, _WEIGHTS * squares**_GROWTHS, 0)
        shares *= reciprocal(shares.sum(axis=1))[:, None]
        values *= np.sqrt(shares.ravel() * reciprocal(squares.ravel()))[groups]
        return sparse_rows(rows[known], columns[known], values[known], (count, len(self.keys)))


class Placed(NamedTuple):
    """A book in its own space: each exercise's unit vector, and the key of its form."""

    space: Space
    vectors: csr_array
    forms: Ints


def reader_for(analysis: "Analysis") -> FeatureReader:
    return analysis.remembered("feature reader", lambda: FeatureReader(analysis.vocabulary))


def placed(analysis: "Analysis") -> Placed:
    def exercises() -> Iterator[Features]:
        reader, terms = reader_for(analysis), analysis.terms
        for position, parsed in enumerate(map(Parsed.of, analysis.contents)):
            met.append(parsed.gist)
            yield reader.features_of(parsed, terms.of(position))

    def compute() -> Placed:
        batches = _batches(exercises(), len(analysis.contents))
        analysis.stored("gists", lambda: met)
        space = Space.of(batches, len(analysis.contents))
        return Placed(space, *space.place_batches(batches))

    met: list[Gist] = []
    return analysis.stored("match vectors", compute)


def space_of(analysis: "Analysis") -> Space:
    """Stored apart, so that a click on a warm book does not load all its vectors."""
    return analysis.stored("match space", lambda: placed(analysis).space)


def gists(analysis: "Analysis") -> list[Gist]:
    """`placed` leaves them behind, so the book is parsed here only where `match` has not run."""

    def each_gist() -> Iterator[Gist]:
        for position, text in enumerate(analysis.contents):
            if position % TEXTS_AT_ONCE == 0:
                report(READING, position / len(analysis.contents))
            yield Parsed.of(text).gist

    return analysis.stored("gists", lambda: list(each_gist()))
