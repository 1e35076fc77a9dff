"""Rank the earlier sections or skills that each one builds on, with the evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, hstack

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Floats, Ints
from mathgraph.core.prerequisites.signals import Signal, signals
from mathgraph.core.progress import report
from mathgraph.core.skills import Skills
from mathgraph.core.skills.profiles import props_of
from mathgraph.core.skills.tasks import VERBS
from mathgraph.core.skills.timeline import timeline
from mathgraph.core.skills.topics import EMPTY_WORDS

BLOCK = 256
# Only this many first parts and this many latest ones are candidates, which keeps the cost linear.
REACH = 1000
# A signal is scaled by its best candidate, but a best weaker than this is not made to look strong.
WEAKEST_BEST = 0.15
MOST_EVIDENCE = 4
# Evidence weaker than this share of the strongest is left out.
LEAST_EVIDENCE = 0.15


@dataclass(frozen=True, slots=True)
class Prerequisite:
    """`earlier` is a section or a skill. `evidence` is what it teaches that the later one uses.

    A `score` of 1 means that every signal ranks it first.
    """

    earlier: int
    score: float
    evidence: tuple[str, ...]


Ranked = list[tuple[Prerequisite, ...]]


def section_prerequisites(analysis: Analysis, top: int = 5) -> Ranked:
    """For each section of the outline, its best `top` among the earlier ones."""
    return analysis.stored(
        f"section-prerequisites:{top}",
        lambda: _rank(analysis, analysis.outline.section_of, top, with_readiness=True),
    )


def skill_prerequisites(analysis: Analysis, skills: Skills, top: int = 3) -> Ranked:
    """For each skill, its best `top` among those introduced earlier."""

    def compute() -> Ranked:
        order = timeline(analysis, skills).order
        place = np.argsort(order)
        ranked = _rank(analysis, place[skills.skill_of], top, with_readiness=False)
        return [
            tuple(replace(each, earlier=int(order[each.earlier])) for each in ranked[at])
            for at in place
        ]

    return analysis.remembered(f"prerequisites:{skills.key}:{top}", compute)


def _rank(analysis: Analysis, part_of: Ints, top: int, with_readiness: bool) -> Ranked:
    every_signal = signals(analysis, part_of, with_readiness)
    minor = props_of(analysis) | {"whole numbers"}
    count = every_signal[0].uses.shape[0]
    ranked: Ranked = []
    for start in range(0, count, BLOCK):
        report("Looking for prerequisites", start / count)
        parts = np.arange(start, min(start + BLOCK, count))
        candidates = np.arange(parts[-1] + 1)
        candidates = candidates[(candidates < REACH) | (candidates >= start - REACH)]
        scores = _scores(every_signal, parts, candidates)
        best = np.argsort(-scores, axis=1, kind="stable")[:, :top]
        rows, ranks = np.nonzero(np.take_along_axis(scores, best, axis=1))
        columns = best[rows, ranks]
        evidence = _evidence(every_signal, parts[rows], candidates[columns])
        found = [
            Prerequisite(
                int(candidates[column]), float(scores[row, column]), _telling(names, minor)
            )
            for row, column, names in zip(rows, columns, evidence, strict=True)
        ]
        ends = np.searchsorted(rows, np.arange(len(parts) + 1))
        ranked += [tuple(found[first:last]) for first, last in pairwise(ends)]
    return ranked


def _scores(every_signal: Sequence[Signal], parts: Ints, candidates: Ints) -> Floats:
    total = np.zeros((len(parts), len(candidates)))
    weights = np.zeros((len(parts), 1))
    for signal in every_signal:
        cells = (signal.uses[parts] @ signal.offers[candidates].T).toarray()
        cells[candidates >= parts[:, None]] = 0
        best = cells.max(axis=1, keepdims=True)
        weight = signal.weight * (1 if signal.trust is None else signal.trust[parts, None])
        total += weight * cells / np.maximum(best, WEAKEST_BEST)
        weights += weight * (best > 0)
    return (total / np.maximum(weights, 1e-9)).round(4)


def _evidence(every_signal: Sequence[Signal], later: Ints, earlier: Ints) -> Iterator[list[str]]:
    named = [signal for signal in every_signal if signal.names]
    names = [name for signal in named for name in signal.names]
    if not names or not len(later):
        yield from [[]] * len(later)
        return
    votes = [each.weight * each.uses[later] * each.offers[earlier] for each in named]
    cells = csr_array(hstack(votes, format="csr"))
    for start, end in pairwise(cells.indptr):
        strengths, columns = cells.data[start:end], cells.indices[start:end]
        order = np.argsort(-strengths, kind="stable")
        kept = order[strengths[order] > LEAST_EVIDENCE * strengths.max(initial=0)]
        yield [names[column] for column in columns[kept[: 3 * MOST_EVIDENCE]]]


def _telling(names: list[str], minor: frozenset[str]) -> tuple[str, ...]:
    """“fraction” adds nothing to “adding fractions”, and “simplify” says nothing at all.

    The `minor` ones, such as “inch”, are shown only when there is nothing else.
    """
    distinct = [name for name in dict.fromkeys(names) if name not in VERBS | EMPTY_WORDS]
    kept = [name for name in distinct if sum(name in other for other in distinct) == 1]
    return tuple([name for name in kept if name not in minor] or kept)[:MOST_EVIDENCE]
