"""The same problem twice. Drill, the same form with other numbers, is left alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from mathgraph.core.audit.finding import Finding
from mathgraph.core.audit.roles import Role
from mathgraph.core.audit.survey import Survey
from mathgraph.core.audit.wording import Wording, is_follow_up, is_reworded, numbers_in, shared
from mathgraph.core.messages import first_few

# Up to this many texts with the same numbers are all compared; beyond it, only close neighbors.
ALL_PAIRS = 12
CLOSE_NEIGHBORS = 5
# A picture's description must be this long to show that two pictures are the same.
TELLING_DESCRIPTION = 60
# This many minor repeats in one section are one finding.
MINOR = 0.6
A_HABIT = 3


def find(survey: Survey) -> Iterator[Finding]:
    same_numbers = defaultdict(list)
    # A readiness quiz repeats earlier work on purpose, so it is compared only with itself.
    quiz_of = np.where(survey.having(Role.READINESS), survey.section_of, -1).tolist()
    for position, text in enumerate(survey.analysis.contents):
        same_numbers[quiz_of[position], numbers_in(text)].append(position)
    minor = defaultdict(list)
    for positions in same_numbers.values():
        for finding in _among(survey, positions) if len(positions) > 1 else ():
            if finding.weight < MINOR and len(finding.exercises) == 2:
                minor[finding.kind, finding.section].append(finding)
            else:
                yield finding
    for findings in minor.values():
        yield from [_gathered(survey, findings)] if len(findings) >= A_HABIT else findings


def _among(survey: Survey, positions: list[int]) -> Iterator[Finding]:
    contents, copies = survey.analysis.contents, defaultdict(list)
    wordings = {position: Wording.of(contents[position]) for position in positions}
    for position, wording in wordings.items():
        if all(len(picture) >= TELLING_DESCRIPTION for picture in wording.pictures):
            copies[wording.exact].append(position)
    for group in copies.values():
        if len(group) > 1:
            yield _finding(survey, "duplicate", group, wordings)
    originals = [group[0] for group in copies.values()]
    setups = Counter(wordings[each].setup for each in originals)
    rewordings = defaultdict(list)
    taken: set[int] = set()
    for first, second in _pairs(survey, originals):
        if taken.isdisjoint((first, second)) and second not in rewordings:
            a, b = wordings[first], wordings[second]
            is_alike = is_reworded(a, b) and not is_follow_up(a, b, setups[a.setup] > 2)
            if is_alike and _have_same_terms(survey, first, second):
                rewordings[first].append(second)
                taken.add(second)
    for first, others in rewordings.items():
        yield _finding(survey, "near-duplicate", [first, *others], wordings)


def _pairs(survey: Survey, positions: list[int]) -> list[tuple[int, int]]:
    if len(positions) <= ALL_PAIRS:
        return list(combinations(positions, 2))
    allowed, pairs = set(positions), set()
    for position in positions:
        close = [each for each in survey.neighbors.targets[position].tolist() if each in allowed]
        pairs |= {(min(position, each), max(position, each)) for each in close[:CLOSE_NEIGHBORS]}
    return sorted(pair for pair in pairs if pair[0] != pair[1])


def _have_same_terms(survey: Survey, first: int, second: int) -> bool:
    """One figure's area and its perimeter are two problems. Saying less is not saying otherwise."""
    a, b = (set(survey.analysis.terms.of(each)) for each in (first, second))
    return a <= b or b <= a


def _finding(survey: Survey, kind: str, group: list[int], wordings: dict[int, Wording]) -> Finding:
    wording, last = wordings[group[0]], wordings[group[-1]]
    places = list(dict.fromkeys(survey.labels[each] for each in survey.section_of[group]))
    if len(places) > 1 or not places[0]:
        places = list(dict.fromkeys(map(survey.place, group)))
    times = "twice" if len(group) == 2 else f"{len(group):,} times"
    where = (
        f"in {' and in '.join(places)}"
        if len(places) == 2
        else f"{times} in {first_few(places, 3)}"
    )
    weight, harm = _harm(survey, group)
    # Short problems coincide by chance, and nobody remembers them a chapter later.
    is_close = len(set(survey.section_of[group].tolist())) < len(group)
    weight *= min(1, (0.65 if is_close else 0.5) + wording.size / 30)
    if kind == "duplicate":
        headline, evidence = (
            f"The same problem appears {where}",
            "The task and its numbers are the same.",
        )
    else:
        headline = f"One problem, reworded, appears {where}"
        evidence = "The numbers and formulas are the same; only words or letters differ."
        # Another question or other letters may be meant.
        weight *= 0.9 * shared(wording.words, last.words) ** 0.5
        asks_otherwise = () != wording.setup == last.setup and wording.question != last.question
        weight *= 0.7 if asks_otherwise or wording.letters != last.letters else 1
    fix = "Change the numbers of the later one, or remove it."
    if wording.pictures:
        weight *= 0.4
        fix = "Compare the pictures: either the problem or its description was copied."
    section = int(survey.section_of[group[-1]])
    return Finding(kind, section, tuple(group), headline, f"{evidence} {harm}", fix, weight)


def _gathered(survey: Survey, findings: list[Finding]) -> Finding:
    findings = sorted(findings, key=lambda each: each.exercises[::-1])
    first, count = findings[0], len(findings)
    sources = dict.fromkeys(
        survey.labels[survey.section_of[each.exercises[0]]] for each in findings
    )
    how = "word for word" if first.kind == "duplicate" else "with only words or letters changed"
    return Finding(
        first.kind,
        first.section,
        tuple(position for each in findings for position in each.exercises),
        f"{survey.labels[first.section] or 'The book'} repeats {count:,} earlier problems {how}",
        "Each original is listed before its repeat."
        + (f" They come from {first_few(sources, 3)}." if any(sources) else ""),
        "Change the numbers of the repeats.",
        min(max(each.weight for each in findings) + 0.04 * count, 0.8),
    )


def _harm(survey: Survey, group: list[int]) -> tuple[float, str]:
    present = set(survey.role_of[group].tolist())
    if survey.role_of[group[-1]] == Role.TEST and len(present) > 1:
        return 1.0, "Students can pass the test item from memory."
    if Role.EXAMPLE in present and len(present) > 1:
        return 0.9, "The worked example gives away the answer."
    if len(set(survey.section_of[group].tolist())) < len(group):
        return 0.95, "A student who does both gains little from the second."
    if Role.REVIEW in present and len(present) > 1:
        return 0.55, "The review checks memory of the answer, not the skill."
    return 0.75, "Students meet a problem that they have already solved."
