"""From a row of scores to a list of neighbors, for the command line and the pages alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from mathgraph.core.analysis import Analysis
from mathgraph.core.arrays import Floats, Ints, Mask
from mathgraph.core.curriculum import Curriculum
from mathgraph.core.edits import Edit, of_kind
from mathgraph.core.errors import InputError
from mathgraph.core.formulas.delimiters import normalize
from mathgraph.core.measures import Ranking
from mathgraph.core.outline import Outline
from mathgraph.core.tables import Table

COLUMNS = ("id", "rank", "neighbor", "score")
NOT_SIMILAR = "not-similar"
LONGEST_TYPED_TEXT = 10_000
SCOPES = {
    "": "the whole book",
    "other-sections": "other sections",
    "other-chapters": "other chapters",
    "earlier": "earlier exercises",
    "later": "later exercises",
}
REPEATS = {"": "grouped", "one": "one of each", "all": "show all"}
# A list of near-identical exercises is followed this far in search of different ones.
DEEPEST_RANK = 3_000
SECTION_VOTERS = 15


@dataclass(frozen=True)
class Neighbor:
    """`folded` holds the near-identical exercises that this one stands for."""

    position: int
    rank: int
    score: float
    folded: list["Neighbor"] = field(default_factory=list)


def ranked(scores: Floats, count: int) -> Ints:
    """The positions of the best scores above zero, with ties in book order."""
    least = np.partition(scores, -count)[-count] if count < len(scores) else 0
    candidates = np.flatnonzero((scores >= least) & (scores > 0))
    return candidates[np.argsort(-scores[candidates], kind="stable")[:count]]


def rank_of(scores: Floats, target: int) -> int | None:
    score = scores[target]
    return int(np.sum(scores > score) + np.sum(scores[:target] == score)) + 1 if score > 0 else None


def scopes_of(outline: Outline) -> dict[str, str]:
    """The `SCOPES` that mean something in this book."""
    is_useful = {"other-sections": outline.has_sections, "other-chapters": outline.has_chapters}
    return {scope: words for scope, words in SCOPES.items() if is_useful.get(scope, True)}


def in_scope(analysis: Analysis, source: int, scope: str) -> Mask:
    outline, positions = analysis.outline, np.arange(len(analysis.curriculum))
    return {
        "": positions != source,
        "other-sections": outline.section_of != outline.section_of[source],
        "other-chapters": outline.chapter_of != outline.chapter_of[source],
        "earlier": positions < source,
        "later": positions > source,
    }[scope]


def marked_not_similar(edits: Iterable[Edit], exercise_id: str) -> dict[str, Edit]:
    """The exercises that a designer parted from this one, each with the mark that says so."""
    return {
        other: edit
        for edit in of_kind(edits, NOT_SIMILAR)
        if exercise_id in edit.exercises
        for other in edit.exercises
        if other != exercise_id
    }


def neighbor_list(
    scores: Floats, count: int, forms: Ints | None = None, runs_only: bool = True
) -> list[Neighbor]:
    """Up to `count` rows. With `forms`, exercises of one form share a row: those that follow one
    another, or else all of them."""
    rows: list[Neighbor] = []
    open_rows: dict[int, Neighbor] = {}
    for rank, position in enumerate(ranked(scores, max(count, DEEPEST_RANK)).tolist(), 1):
        neighbor = Neighbor(position, rank, float(scores[position]))
        form = position if forms is None else int(forms[position])
        if form in open_rows:
            open_rows[form].folded.append(neighbor)
            continue
        if len(rows) == count:
            break
        if runs_only:
            open_rows.clear()
        open_rows[form] = neighbor
        rows.append(neighbor)
    return rows


def typed_problem(text: str) -> str:
    if not text.strip() or len(text) > LONGEST_TYPED_TEXT:
        raise InputError(f"A typed problem must have 1 to {LONGEST_TYPED_TEXT:,} characters.")
    return normalize(text).strip()


def best_section(analysis: Analysis, scores: Floats) -> int | None:
    """Where a new problem fits best: its nearest neighbors vote, the closest most.

    Reviews and tests mix many skills, so they are proposed only where nothing else is.
    """
    exercises = analysis.curriculum.exercises
    nearest = ranked(scores, 5 * SECTION_VOTERS).tolist()
    taught = [at for at in nearest if exercises[at].kind not in ("review", "test", "readiness")]
    voters = (taught or nearest)[:SECTION_VOTERS]
    if not voters:
        return None
    weights = (scores[voters] / scores[voters[0]]) ** 4
    return int(np.bincount(analysis.outline.section_of[voters], weights).argmax())


def ranking_table(sources: Sequence[str], ranking: Ranking, targets: Curriculum) -> Table:
    ids = [exercise.id for exercise in targets.exercises]

    def rows() -> Iterator[tuple[str, int, str, float]]:
        for source, positions, scores in zip(sources, ranking.targets, ranking.scores, strict=True):
            listed = zip(positions.tolist(), scores.tolist(), strict=True)
            for rank, (position, score) in enumerate(listed, 1):
                if score > 0:
                    yield source, rank, ids[position], score

    return Table(COLUMNS, rows())


def neighbors_table(
    analysis: Analysis,
    measure_name: str,
    count: int,
    exercise_id: str | None = None,
    text: str | None = None,
) -> Table:
    """The neighbors of one exercise, of a new text (whose id is `text`), or of every exercise."""
    curriculum = analysis.curriculum
    if exercise_id is not None:
        source = curriculum.position(exercise_id)
        scores = analysis.measure(measure_name).row(source)
    elif text is not None:
        problem = typed_problem(text)
        scores = analysis.measure(measure_name).score_text(problem)
    else:
        ranking = analysis.measure(measure_name).top(min(count, len(curriculum)))
        return ranking_table(list(curriculum.positions), ranking, curriculum)
    best = ranked(scores, count)
    return ranking_table(
        [exercise_id or "text"], Ranking(best[None], scores[best][None]), curriculum
    )
