"""How many planted faults the audit finds, and how much else it lists.

    python -m tests.benchmarks.audit [FILE.csv …] [--book SOURCE …] [--time SOURCE …]

A table labelled by skill becomes a course: a skill's first exercise is its worked example, and its
last goes to the chapter's test. The labels choose the faults, and the audit never sees them.
A book keeps its own examples and tests, and its outline chooses the faults.
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from mathgraph.core.audit import audit
from mathgraph.core.cache import Cache
from mathgraph.core.loading import open_analysis
from mathgraph.core.readers import read
from mathgraph.core.skills import discover
from tests.course import analysis_of

EACH_FAULT = 4
LEAST_SKILL = 7
LESSON_KINDS = ("example", "try-it", "exercise")


def far_from(exercise, exercises, chance):
    home = chance.choice([each for each in exercises if each.chapter != exercise.chapter])
    return {"chapter": home.chapter, "section": home.section}


def planted(exercises, chance):
    """A course, and each fault in it as the finding it should give and the ids concerned."""
    by_skill = defaultdict(list)
    for each in exercises:
        by_skill[each.section, each.skills[:1]].append(replace(each, kind="exercise", skills=()))
    large = [group for group in by_skill.values() if len(group) >= LEAST_SKILL]
    chance.shuffle(large)
    faults, extra = [], []
    for group in by_skill.values():
        if len(group) > 2:
            group[0], group[-1] = replace(group[0], kind="example"), replace(group[-1], kind="test")
    for _ in range(min(EACH_FAULT, len(large) // 6)):
        untested, no_example, unpracticed, moved, copied, reworded = (large.pop() for _ in range(6))
        del untested[-1], no_example[0], unpracticed[:-1]
        moved[1] = replace(moved[1], **far_from(moved[1], exercises, chance))
        text, away = f"{reworded[1].text} Show all steps.", far_from(copied[1], exercises, chance)
        extra += [
            replace(copied[1], id=f"copy of {copied[1].id}", **away),
            replace(reworded[1], id=f"copy of {reworded[1].id}", text=text),
        ]
        faults += [
            ("untested", untested),
            ("no-example", no_example),
            ("unpracticed", unpracticed),
            ("misplaced", moved[1:2]),
            ("duplicate", extra[-2:-1]),
            ("near-duplicate", extra[-1:]),
        ]
    course = [each for group in by_skill.values() for each in group] + extra
    course = [replace(e, section=f"{e.chapter} test") if e.kind == "test" else e for e in course]
    faults = [(kind, {each.id for each in group}) for kind, group in faults]
    return in_order(course, exercises), faults


def planted_in_book(exercises, chance):
    """Sections lose their examples or their whole lesson, each in a chapter of its own."""
    practice = [each for each in exercises if each.kind == "exercise"]
    chapters = list(dict.fromkeys(each.chapter for each in practice))
    chosen = [
        chance.choice([each for each in practice if each.chapter == chapter])
        for chapter in chance.sample(chapters, 2 * EACH_FAULT)
    ]
    course, faults = [replace(each, skills=()) for each in exercises], []
    for bare, lost in zip(chosen[::2], chosen[1::2], strict=True):
        gone = {(bare.section, "example"), *((lost.section, kind) for kind in LESSON_KINDS)}
        course = [each for each in course if (each.section, each.kind) not in gone]
        assessed = (e for e in course if e.chapter == lost.chapter and e.kind in ("review", "test"))
        faults += [
            ("no-example", {each.id for each in course if each.section == bare.section}),
            ("unpracticed", {each.id for each in assessed}),
        ]
    places = [at for at, each in enumerate(course) if each.kind == "exercise"]
    hosts = [course[at] for at in places]
    for at in chance.sample(places, EACH_FAULT):
        course[at] = replace(course[at], **far_from(course[at], hosts, chance))
        faults.append(("misplaced", {course[at].id}))
    return in_order(course, exercises), faults


def in_order(course, source):
    chapters = list(dict.fromkeys(each.chapter for each in source))
    sections = {name: at for at, name in enumerate(dict.fromkeys(e.section for e in source))}
    return sorted(
        course, key=lambda e: (chapters.index(e.chapter), sections.get(e.section, len(sections)))
    )


def findings_in(course):
    findings = audit(analysis_of(course)).findings
    return [(each.kind, {course[at].id for at in each.exercises}) for each in findings]


def is_among(finding, others):
    return any(finding[0] == kind and finding[1] & ids for kind, ids in others)


def report_recall(path, plant, seeds):
    """What a book is told before any planting counts neither as a find nor as an alarm."""
    exercises = read(path).exercises
    known = findings_in([replace(e, skills=()) for e in exercises]) if plant != planted else []
    total, found, others = Counter(), Counter(), Counter()
    for seed in seeds:
        course, faults = plant(exercises, random.Random(seed))
        before = {(kind, each) for kind, ids in known for each in ids}
        findings = [
            (kind, ids)
            for kind, ids in findings_in(course)
            if any((kind, each) not in before for each in ids)
        ]
        total.update(kind for kind, _ in faults)
        found.update(each[0] for each in faults if is_among(each, findings))
        others.update(each[0] for each in findings if not is_among(each, faults))
    counts = (f"{kind} {found[kind]}/{count} (+{others[kind]})" for kind, count in total.items())
    print(f"{path.stem}: {', '.join(counts)}")


def report_time(path):
    analysis, start = open_analysis(path, Cache()), time.process_time()
    analysis.measure("match").top(100)
    discover(analysis)
    baseline = time.process_time() - start
    count = len(audit(analysis).findings)
    own = time.process_time() - start - baseline
    print(f"{path.stem}: {count} findings in {own:.2f} s, {own / baseline:.2f} of match and skills")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="*")
    parser.add_argument("--book", type=Path, nargs="+", default=[], metavar="SOURCE")
    parser.add_argument("--time", type=Path, nargs="+", default=[], metavar="SOURCE")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    options = parser.parse_args()
    print("Found/planted, and (+) the findings of that kind that were not planted")
    for table in options.tables:
        report_recall(table, planted, options.seeds)
    for book in options.book:
        report_recall(book, planted_in_book, options.seeds)
    for source in options.time:
        report_time(source)
