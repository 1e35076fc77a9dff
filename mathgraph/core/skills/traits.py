"""What each exercise shows, in words that can name a skill or stand as evidence."""

from array import array
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from mathgraph.core.analysis import Analysis
from mathgraph.core.matching.parsed import Gist, Parsed
from mathgraph.core.matching.reading import LONGEST_TEXT
from mathgraph.core.matching.space import gists
from mathgraph.core.progress import report
from mathgraph.core.skills.steps import steps_of, work_of
from mathgraph.core.skills.tasks import SMALL_WORDS, prose_of, tasks_of, without_pictures, words_of

TASK, WORD, TERM, STORY, OPERATION = "task", "word", "term", "story", "operation"
VERB, SUBJECT, DETAIL = "verb", "subject", "detail"
DRILLED, TAKEN = "drilled", "taken"

# An exercise with this many words of its own, and no formula to work on, is a word problem.
STORY_WORDS = 14
MOST_FORMULAS = 24


@dataclass(frozen=True)
class Family:
    """Exercises × `names`, with a 1 where the exercise has the trait."""

    names: tuple[str, ...]
    matrix: csr_array


def traits(analysis: Analysis) -> dict[str, Family]:
    """The families by name. `DRILLED` and `TAKEN` have the same columns."""
    found = analysis.stored("traits", lambda: _read_traits(analysis))
    return found | {TERM: Family(analysis.terms.terms, analysis.terms.matrix)}


def _read_traits(analysis: Analysis) -> dict[str, Family]:
    contents = analysis.contents
    columns: dict[str, dict[str, int]] = {
        family: {} for family in (TASK, WORD, STORY, OPERATION, VERB, SUBJECT, DETAIL, DRILLED)
    }
    columns[TAKEN] = columns[DRILLED]
    cells = {family: (array("i"), array("i", [0])) for family in columns}
    for position, (content, gist) in enumerate(zip(contents, gists(analysis), strict=True)):
        if position % 1000 == 0:
            report("Reading what each exercise asks", position / len(contents))
        for family, names in _traits_of(content[:LONGEST_TEXT], gist).items():
            numbers, (indices, ends) = columns[family], cells[family]
            if names:
                indices.extend([numbers.setdefault(name, len(numbers)) for name in sorted(names)])
            ends.append(len(indices))
    return {family: _family(tuple(columns[family]), *cells[family]) for family in columns}


def _family(names: tuple[str, ...], indices: Sequence[int], ends: Sequence[int]) -> Family:
    cells = (np.ones(len(indices), dtype=bool), np.array(indices), np.array(ends))
    return Family(names, csr_array(cells, shape=(len(ends) - 1, len(names))))


def _traits_of(content: str, gist: Gist) -> dict[str, Collection[str]]:
    """Each family's distinct traits."""
    if (written := without_pictures(content)) != content:
        gist = Parsed.of(written).gist  # A picture's description is not the task.
    prose = prose_of(written)
    words = set(words_of(prose))
    formulas = [work_of(each) for each in gist.formulas[:MOST_FORMULAS]]
    main = max(formulas, key=lambda each: each.size).caption if formulas else None
    has_work = main and (main.verb or main.is_relation)
    is_story = not has_work and len(words_of(prose.rpartition("\n")[2])) >= STORY_WORDS
    drilled, taken = steps_of(formulas, words, is_story)
    return {
        TASK: tasks_of(prose),
        WORD: [word for word in words - SMALL_WORDS if len(word) > 2],
        STORY: [STORY] if is_story else (),
        OPERATION: [gist.operation] if is_story and gist.operation else (),
        VERB: [main.verb] if main and main.verb else (),
        SUBJECT: [main.subject] if main else (),
        DETAIL: main.details if main else (),
        DRILLED: drilled,
        TAKEN: taken,
    }
