"""Terms that exercises use before the section that defines them."""

from collections.abc import Iterator

import numpy as np

from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.roles import Role
from mathgraph.core.audit.survey import Survey
from mathgraph.core.audit.wording import is_reflective
from mathgraph.core.messages import counted, first_few
from mathgraph.core.skills.tasks import without_pictures

# A term that more sections than this use beforehand is one that the book takes as known.
MOST_SECTIONS = 3
MOST_READ = 200


def find(survey: Survey) -> Iterator[Finding]:
    analysis = survey.analysis
    if not analysis.curriculum.glossary:
        return
    users = analysis.terms.matrix.tocsc()
    column_of = {term: column for column, term in enumerate(analysis.terms.terms)}
    first_section = dict(
        reversed([(name, at) for at, name in enumerate(analysis.outline.sections)])
    )
    for written, section_name in analysis.curriculum.glossary.items():
        term, defined = analysis.vocabulary.term_for(written), first_section.get(section_name)
        if term not in column_of or defined is None:
            continue
        using = users.indices[users.indptr[column_of[term]] : users.indptr[column_of[term] + 1]]
        early = using[survey.section_of[using] < defined][:MOST_READ].tolist()
        early = [each for each in early if _says(survey, each, written, term)]
        sections = np.unique(survey.section_of[early])
        # A worked example that uses the term explains it well enough.
        if not 0 < len(sections) <= MOST_SECTIONS or Role.EXAMPLE in survey.role_of[early]:
            continue
        ahead = defined - int(sections[0])
        yield Finding(
            "term-before-definition",
            int(sections[0]),
            tuple(early),
            f"“{written}” is used {counted(ahead, 'section')} before it is defined",
            f"{survey.labels[defined]} defines it, but it appears in "
            f"{counted(len(early), 'exercise')} of "
            f"{first_few(survey.labels[each] for each in sections)}.",
            "Define the term where it is first used, or reword these exercises.",
            # A phrase is seldom everyday language, and a single word often is.
            (0.6 if " " in written else 0.4) * (0.7 + 0.3 * min(ahead, 5) / 5),
            subject=written,
        )


def _says(survey: Survey, position: int, written: str, term: str) -> bool:
    """The glossary's own word stands in the text: not its symbol, a synonym or an alt text."""
    text = without_pictures(survey.analysis.contents[position])
    if " " not in written and is_reflective(text):
        return False  # “Explain the difference…” is everyday language.
    stem = written.casefold().removesuffix("s")
    return stem in text.casefold() and any(
        hit.term == term and stem in text[hit.start : hit.end].casefold()
        for hit in survey.analysis.vocabulary.find(text)
    )
