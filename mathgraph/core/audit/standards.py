"""Standards with few exercises of some kind, or none."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Ints
from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.roles import Role, role_of_kind
from mathgraph.core.audit.survey import Survey
from mathgraph.core.messages import counted
from mathgraph.core.outline import numbered
from mathgraph.core.tables import Table

# “Few” is at most this share of what the median standard has.
FEW = 0.25

_COLUMN = re.compile(r"standards?(?! (error|dev|form))|(?<![a-z])(ccssm?|teks)(?![a-z])", re.I)
_SEPARATOR = re.compile(r"[;|\n]|,(?=\s*[\w.\-]*\d[\w.\-()]*\s*(?:[,;]|$))")
_WEIGHTS = {Role.PRACTICE: 0.85, Role.TEST: 0.75, Role.EXAMPLE: 0.55}


@dataclass(frozen=True)
class Coverage:
    """`counts` has a row for each of `members`' standards, and a column for each kind."""

    members: dict[str, list[int]]
    kinds: tuple[str, ...]
    counts: Ints

    def table(self) -> Table:
        rows = zip(self.members, self.counts.tolist(), strict=True)
        return Table(("standard", *self.kinds), [(name, *counts) for name, counts in rows])


def coverage(analysis: Analysis) -> Coverage | None:
    """`None` where the source names no standards."""

    def compute() -> Coverage | None:
        exercises, members = analysis.curriculum.exercises, defaultdict(list)
        columns = [name for name in analysis.curriculum.extra_columns if _COLUMN.search(name)]
        for position, exercise in enumerate(exercises if columns else ()):
            cells = ";".join(exercise.extra.get(column, "") for column in columns)
            for standard in dict.fromkeys(filter(None, map(str.strip, _SEPARATOR.split(cells)))):
                members[standard].append(position)
        kinds, kind_of = numbered(exercise.kind or "exercise" for exercise in exercises)
        counts = [np.bincount(kind_of[each], minlength=len(kinds)) for each in members.values()]
        return Coverage(dict(members), kinds, np.array(counts)) if members else None

    return analysis.remembered("standards", compute)


def find(survey: Survey) -> Iterator[Finding]:
    covered = coverage(survey.analysis)
    if covered is None:
        return
    usual = np.median(covered.counts, axis=0)
    weights = np.array([_WEIGHTS.get(role_of_kind(kind), 0.35) for kind in covered.kinds])
    # However short the tests are, a standard that none of them covers is worth knowing.
    is_expected = (usual > 0) | [role_of_kind(kind) == Role.TEST for kind in covered.kinds]
    is_expected &= covered.counts.any(axis=0)
    for (standard, members), counts in zip(covered.members.items(), covered.counts, strict=True):
        thin = np.flatnonzero(is_expected & (counts <= FEW * usual))
        if not len(thin):
            continue
        lacks = [_amount(counts[each], covered.kinds[each]) for each in thin]
        usually = [counted(round(usual[each]), _noun(covered.kinds[each])) for each in thin]
        yield Finding(
            "standard-gap",
            int(np.bincount(survey.section_of[members]).argmax()),
            tuple(members),
            f"Standard {standard} has {' and '.join(lacks)}",
            f"It has {counted(len(members), 'item')} in all. The median standard has "
            f"{' and '.join(usually)}.",
            "Write what is missing, or check how the exercises are tagged.",
            float(np.max(weights[thin] * np.where(counts[thin], 0.6, 1))),
            subject=standard,
        )


def _noun(kind: str) -> str:
    return kind if kind in ("exercise", "example") else f"{kind} item"


def _amount(count: int, kind: str) -> str:
    return f"only {counted(count, _noun(kind))}" if count else f"no {_noun(kind)}"
