"""Run every check, and put the findings in the order an editor should read them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from mathgraph.core.analysis import Analysis
from mathgraph.core.audit import (
    duplicates,
    early_terms,
    interleaving,
    long_gap,
    misplaced,
    never_revisited,
    standards,
    uncovered,
    uncovered_sections,
    unpracticed,
)
from mathgraph.core.audit.dismissals import Dismissals
from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.roles import Role
from mathgraph.core.audit.survey import Survey
from mathgraph.core.edits import Edit, of_kind
from mathgraph.core.neighbors import NOT_SIMILAR
from mathgraph.core.progress import report
from mathgraph.core.skills import discover
from mathgraph.core.tables import Table

CHECKS = (
    unpracticed,
    uncovered,
    uncovered_sections,
    never_revisited,
    long_gap,
    misplaced,
    early_terms,
    standards,
    interleaving,
)
# Each finding counts for less than the one of its kind before it, so the top of the list varies.
FADING = 0.12
# Beyond this many of a kind, only strong findings are listed. Duplicates always are.
ENOUGH_OF_A_KIND = 8
STRONG = 0.6
TOO_WEAK = 0.25
DUPLICATES = ("duplicate", "near-duplicate")


@dataclass(frozen=True)
class Audit:
    """`weaker` counts the findings left out to keep the list short."""

    survey: Survey
    findings: list[Finding]
    dismissed: list[Finding]
    weaker: int

    def needs(self) -> list[str]:
        """What the source lacks for the checks that could not run."""
        survey, lines = self.survey, []
        if len(survey.labels) < 2:
            lines.append(
                "Revisits, gaps, blocked practice and misplaced exercises need a “section” column."
            )
        if not survey.having(Role.TEST).any():
            lines.append("Test coverage needs a “kind” column with “test” rows.")
        if not survey.having(Role.EXAMPLE).any():
            lines.append("Worked examples need a “kind” column with “example” rows.")
        if not standards.coverage(survey.analysis):
            lines.append("Standards need a “standard” column.")
        if not survey.analysis.curriculum.glossary:
            lines.append("Terms used too early need a glossary, as an OpenStax book has.")
        return lines

    def table(self, findings: Iterable[Finding]) -> Table:
        exercises = self.survey.analysis.curriculum.exercises
        rows = (
            (
                each.kind,
                self.survey.labels[each.section],
                ";".join(exercises[position].id for position in each.exercises),
                f"{each.headline}. {each.evidence} {each.fix}",
            )
            for each in findings
        )
        return Table(("finding", "section", "exercises", "detail"), rows)


def audit(analysis: Analysis, edits: Collection[Edit] = ()) -> Audit:
    survey = Survey(analysis, discover(analysis, edits))
    dismissals = Dismissals(analysis.curriculum, edits)
    unlike = {
        frozenset(map(analysis.curriculum.positions.get, edit.exercises))
        for edit in of_kind(edits, NOT_SIMILAR)
    }
    kept: list[Finding] = []
    dismissed: list[Finding] = []
    for finding in _all_findings(survey):
        if finding.kind in DUPLICATES and frozenset(finding.exercises) in unlike:
            continue
        (dismissed if dismissals.of(finding) else kept).append(finding)
    listed = _ranked(kept)
    return Audit(survey, listed, dismissed, len(kept) - len(listed))


def audit_table(analysis: Analysis, edits: Collection[Edit] = ()) -> Table:
    result = audit(analysis, edits)
    return result.table(result.findings)


def _all_findings(survey: Survey) -> list[Finding]:
    """The strongest first."""
    analysis = survey.analysis

    def compute() -> list[Finding]:
        report("Looking for duplicates")
        found = list(analysis.stored("duplicates", lambda: list(duplicates.find(survey))))
        for done, check in enumerate(CHECKS):
            report("Auditing", done / len(CHECKS))
            found += check.find(survey)
        found.sort(key=lambda each: (-round(each.weight, 4), each.exercises))
        return list(_without_repeats(found))

    return analysis.stored(f"audit:{survey.skills.key}", compute)


def _without_repeats(findings: list[Finding]) -> Iterator[Finding]:
    """An author's skill and a discovered one often hold the same exercises."""
    named: defaultdict[str, set[int]] = defaultdict(set)
    for each in findings:
        is_new = 2 * len(named[each.kind].intersection(each.exercises)) <= len(each.exercises)
        if is_new or each.subject or each.kind in DUPLICATES:
            named[each.kind].update(each.exercises)
            yield each


def _ranked(strongest_first: list[Finding]) -> list[Finding]:
    so_far: Counter[str] = Counter()
    mentioned: set[object] = set()
    scored = []
    for finding in strongest_first:
        before = so_far[finding.kind]
        least = TOO_WEAK if before < ENOUGH_OF_A_KIND else STRONG
        if finding.weight >= least or finding.kind in DUPLICATES:
            # A second finding about the same exercises, or of one kind in one section, tells less.
            topics = {finding.exercises, (finding.kind, finding.section)}
            repeats = 1 if mentioned.isdisjoint(topics) else 1.6
            scored.append((finding.weight / (1 + FADING * before) / repeats, finding))
            so_far[finding.kind] += 1
            mentioned |= topics
    return [finding for _, finding in sorted(scored, key=lambda pair: -round(pair[0], 4))]
