"""Skills that are practiced in one section and never again."""

from collections.abc import Iterator

from mathgraph.core.audit.absences import absences
from mathgraph.core.audit.counterparts import Search
from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.practiced import practiced_skills
from mathgraph.core.audit.survey import MOST_SUSPECTS, Survey, sample
from mathgraph.core.messages import counted

# The book's last sections have nowhere to be revisited.
LEAST_SECTIONS_AFTER = 2


def find(survey: Survey) -> Iterator[Finding]:
    section_of, last = survey.section_of, len(survey.labels) - 1
    confined = [
        skill
        for skill in practiced_skills(survey)
        if section_of[skill.practice].min() == section_of[skill.members].max()
        and last - skill.home >= LEAST_SECTIONS_AFTER
    ][:MOST_SUSPECTS]
    searches = [Search.after(sample(skill.practice), skill.home) for skill in confined]
    for skill, absence in zip(confined, absences(survey, searches), strict=True):
        if absence:
            yield Finding(
                "never-revisited",
                skill.home,
                tuple(skill.practice.tolist()),
                f"“{skill.name}” is practiced in one section and never again",
                f"All {counted(len(skill.practice), 'exercise')} are in "
                f"{survey.labels[skill.home]}. None of the "
                f"{counted(last - skill.home, 'section')} after it returns to the skill.",
                "Put one or two such exercises in the next review, or in a later section.",
                skill.importance(absence),
                nearest=absence.shown,
            )
