"""A `match` score taken apart into what each shared feature, and the walk, gave to it."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.duplicates import forms
from mathgraph.core.matching.features import FAMILIES
from mathgraph.core.matching.parsed import Parsed
from mathgraph.core.matching.space import reader_for, space_of
from mathgraph.core.measures.match import Match, load
from mathgraph.core.vocabulary import TermHit

if TYPE_CHECKING:
    from mathgraph.core.analysis import Analysis

Positions = tuple[int | None, int | None]

# A list explains one exercise against each neighbor, and the next click meets many of them again.
TEXTS_KEPT = 64


class Examined:
    """One text, with what explaining needs of it. `columns` are its features', family by family."""

    def __init__(self, analysis: "Analysis", text: str, position: int | None) -> None:
        self.text, self._vocabulary = text, analysis.vocabulary
        parsed = Parsed.of(text)
        terms = (
            analysis.vocabulary.terms_in(text) if position is None else analysis.terms.of(position)
        )
        self.pieces = parsed.pieces
        self.features = reader_for(analysis).features_of(parsed, terms)
        self._space = space_of(analysis)

    @cached_property
    def columns(self) -> list[int]:
        return self._space.columns_of(self.features).tolist()

    @cached_property
    def hits(self) -> list[TermHit]:
        return self._vocabulary.find(self.text)


@dataclass(frozen=True)
class Evidence:
    """`shared[family][feature]`, `meaning` and `walk` add up to the score, unless the two
    exercises have one form, which adds a share of its own.

    `link` is the exercise, near-identical to neither, that the walks from both visit most.
    """

    sides: tuple[Examined, Examined]
    shared: dict[str, Counter[str]]
    meaning: float
    walk: float
    link: int | None

    def of_kind(self, kind: str) -> float:
        families = [name for name, family in FAMILIES.items() if family.evidence == kind]
        return sum(sum(self.shared[name].values()) for name in families)

    @property
    def content(self) -> float:
        return self.meaning + sum(sum(each.values()) for each in self.shared.values())


def evidence(analysis: "Analysis", texts: tuple[str, str], positions: Positions) -> Evidence:
    match, space = load(analysis), space_of(analysis)
    examine = analysis.remembered(
        "examined texts", lambda: lru_cache(TEXTS_KEPT)(partial(Examined, analysis))
    )
    a, b = map(examine, texts, positions)
    (columns_a, values_a), (columns_b, values_b) = map(_factors, (match, match), texts, positions)
    columns, in_a, in_b = np.intersect1d(columns_a, columns_b, True, return_indices=True)
    parts = values_a[in_a] * values_b[in_b]

    part_of = dict(zip(columns.tolist(), parts.tolist(), strict=True))
    own = iter(a.columns)
    shared: dict[str, Counter[str]] = {}
    for family, names in a.features.families.items():
        placed_names = zip(names, islice(own, len(names)), strict=True)
        shared[family] = Counter({name: part_of[at] for name, at in placed_names if at in part_of})

    walk_columns = match.graph.walk_columns
    in_walk = (walk_columns.start <= columns) & (columns < walk_columns.stop)
    visited = match.graph.examples[columns[in_walk] - walk_columns.start]
    form_of = forms(analysis)
    ends = [form_of[position] for position in positions if position is not None]
    ranked = visited[np.argsort(-parts[in_walk], kind="stable")[:3]].tolist()
    return Evidence(
        (a, b),
        shared,
        meaning=float(parts[(len(space.keys) <= columns) & (columns < walk_columns.start)].sum()),
        walk=float(parts[in_walk].sum()),
        link=next((position for position in ranked if form_of[position] not in ends), None),
    )


def _factors(match: Match, text: str, position: int | None) -> tuple[Ints, Floats]:
    matrix, row = (
        (match.factors_of_text(text), 0) if position is None else (match.factors, position)
    )
    cells = slice(*matrix.indptr[row : row + 2])
    return matrix.indices[cells], matrix.data[cells]
