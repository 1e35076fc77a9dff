"""How a curriculum uses its terms: how often, where, and which exercises have none."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Ints
from mathgraph.core.tables import Table

ORDERS = {"": "Most used", "rare": "Least used", "spread": "Widest spread", "name": "A to Z"}


@dataclass(frozen=True)
class Usage:
    """`counts` and `spread` are the numbers of exercises and of parts that use each term.

    A part is a chapter or, in a one-chapter book, a section.
    """

    column_of: dict[str, int]
    users: csr_array
    counts: dict[str, int]
    spread: dict[str, int]
    part_name: str
    parts: tuple[str, ...]
    part_of: Ints
    part_sizes: Ints
    without_terms: Ints

    def positions(self, term: str) -> Ints:
        if term not in self.column_of:
            return np.empty(0, dtype=np.intp)
        start, end = self.users.indptr[self.column_of[term] :][:2]
        return self.users.indices[start:end]

    def per_part(self, term: str) -> Ints:
        return np.bincount(self.part_of[self.positions(term)], minlength=len(self.parts))


def usage_of(analysis: Analysis) -> Usage:
    return analysis.remembered("term usage", lambda: _usage(analysis))


def _usage(analysis: Analysis) -> Usage:
    outline, terms = analysis.outline, analysis.terms
    if len(outline.chapters) == 1 < len(outline.sections):
        name, parts, part_of = "section", outline.section_labels(), outline.section_of
    else:
        name, parts, part_of = "chapter", outline.chapters, outline.chapter_of
    users = csr_array(terms.matrix.T)
    count = len(part_of)
    ones = np.ones(count, dtype=np.int32)
    membership = csr_array((ones, (np.arange(count), part_of)), shape=(count, len(parts)))
    return Usage(
        {term: column for column, term in enumerate(terms.terms)},
        users,
        _row_sizes(terms.terms, users),
        _row_sizes(terms.terms, users.astype(np.int32) @ membership),
        name,
        tuple(part or f"(no {name})" for part in parts),
        part_of,
        np.bincount(part_of),
        np.flatnonzero(np.diff(terms.matrix.indptr) == 0),
    )


def _row_sizes(names: tuple[str, ...], rows: csr_array) -> dict[str, int]:
    return dict(zip(names, np.diff(rows.indptr).tolist(), strict=True))


def listed_terms(
    analysis: Analysis, search: str = "", topic: str = "", order: str = ""
) -> list[str]:
    """The terms in use, in one of `ORDERS`. A search also finds those that are not."""
    usage, wanted = usage_of(analysis), search.strip().lower()
    names = [
        term.name
        for term in analysis.vocabulary.terms.values()
        if topic in ("", term.topic)
        and (wanted in "\n".join(term.forms).lower() if wanted else term.name in usage.counts)
    ]
    names.sort(key=str.lower)
    if order != "name":
        sizes = usage.spread if order == "spread" else usage.counts
        names.sort(key=lambda name: sizes.get(name, 0), reverse=order != "rare")
    return names


def terms_table(analysis: Analysis) -> Table:
    usage, vocabulary = usage_of(analysis), analysis.vocabulary
    rows = [
        (
            term,
            vocabulary.topic_of(term),
            count,
            count / len(analysis.curriculum),
            usage.spread[term],
            usage.parts[usage.part_of[usage.positions(term)[0]]],
            "; ".join(vocabulary.terms[term].forms[1:]),
        )
        for term, count in usage.counts.items()
    ]
    part = usage.part_name
    columns = ("term", "topic", "exercises", "share", f"{part}s", f"first {part}", "other forms")
    return Table(columns, sorted(rows, key=lambda row: -row[2]))


def spread_table(analysis: Analysis, term: str) -> Table:
    usage = usage_of(analysis)
    rows = zip(usage.parts, usage.per_part(term).tolist(), usage.part_sizes.tolist(), strict=True)
    return Table((usage.part_name, f"exercises with {term}", "exercises"), rows)


def exercises_table(analysis: Analysis, positions: Ints) -> Table:
    exercises = (analysis.curriculum.exercises[position] for position in positions)
    rows = (
        (each.id, each.chapter, each.section, each.instruction, each.text) for each in exercises
    )
    return Table(("id", "chapter", "section", "instruction", "text"), rows)
