"""Each kind of finding, planted in a book that has none."""

from dataclasses import replace

import pytest

from mathgraph.core import readers
from mathgraph.core.analysis import Analysis
from mathgraph.core.audit import audit, audit_table
from mathgraph.core.audit.dismissals import dismissal
from mathgraph.core.audit.interleaving import mixing
from mathgraph.core.audit.roles import Role, role_of_kind
from mathgraph.core.audit.standards import coverage
from mathgraph.core.cache import Cache
from mathgraph.core.curriculum import Curriculum, Exercise
from mathgraph.core.drafts import carry, texts_of
from mathgraph.core.edits import Edit
from mathgraph.core.loading import open_analysis
from mathgraph.core.skills import discover
from mathgraph.core.skills.editing import merge
from mathgraph.core.vocabulary import default_vocabulary
from tests.clean_book import LESSONS, TEST, TEXTS, clean_book, copy_of, some, with_added
from tests.course import analysis_of

BOOK = clean_book()
STORY = Exercise(
    "Imani rounds the 4,870 visitors of a museum to the nearest hundred. What does she get?",
    "story",
    section=LESSONS[1],
    kind="exercise",
)


def found(exercises, edits=()):
    rows = audit_table(analysis_of(exercises), edits).rows
    return [(kind, section, set(ids.split(";"))) for kind, section, ids, _ in rows]


def ids(*exercises):
    return {each.id for each in exercises}


def volume(*places):
    return [some("volume", section, kind, times) for section, kind, times in places]


def test_a_clean_book_full_of_drill_has_no_findings():
    assert found(BOOK) == []


def test_a_copy_is_a_duplicate():
    copy = copy_of(BOOK[8], LESSONS[4], text=BOOK[8].text.upper().replace(" ", "  "))
    assert found(with_added(BOOK, copy)) == [("duplicate", LESSONS[4], ids(BOOK[8], copy))]


def test_a_story_with_another_name_is_a_near_duplicate():
    text = STORY.text.replace("Imani", "Piotr").replace("she", "he").replace("museum", "zoo")
    copy = copy_of(STORY, LESSONS[5], text=text)
    planted = with_added(BOOK, STORY, copy)
    assert found(planted) == [("near-duplicate", LESSONS[5], ids(STORY, copy))]
    assert found(planted, [Edit("not-similar", "k", (copy.id, STORY.id))]) == []


def test_a_readiness_quiz_may_repeat_and_pictures_may_differ():
    drawn = replace(BOOK[8], id="drawn", text=f"{BOOK[8].text}\n[Picture: A number line.]")
    quiz = copy_of(BOOK[9], LESSONS[3], kind="readiness")
    assert found(with_added(BOOK, quiz, drawn, copy_of(drawn))) == []


def test_a_habit_of_small_repeats_is_one_finding():
    originals = [each for each in BOOK[4:20] if each.id.startswith("round")]
    copies = [copy_of(each, LESSONS[8], kind="review") for each in originals]
    assert found(with_added(BOOK, *copies)) == [("duplicate", LESSONS[8], ids(*originals, *copies))]


def test_a_test_item_with_no_practice():
    item = some("chance", TEST, "test")
    assert found(with_added(BOOK, *item)) == [("unpracticed", TEST, ids(*item))]


def test_a_skill_with_no_test():
    shown, first, later = volume(
        (LESSONS[2], "example", 1), (LESSONS[2], "exercise", 3), (LESSONS[3], "exercise", 3)
    )
    planted = with_added(BOOK, *shown, *first, *later)
    assert found(planted) == [("untested", LESSONS[2], ids(*first, *later))]


def test_a_skill_with_no_example():
    practice, item = volume((LESSONS[7], "exercise", 5), (TEST, "test", 1))
    assert found(with_added(BOOK, *practice, *item)) == [("no-example", LESSONS[7], ids(*practice))]


def test_a_skill_that_is_never_revisited():
    shown, practice = volume((LESSONS[2], "example", 1), (LESSONS[2], "exercise", 5))
    untested = [each for each in with_added(BOOK, *shown, *practice) if each.kind != "test"]
    assert found(untested) == [("never-revisited", LESSONS[2], ids(*practice))]


def test_a_long_gap_and_the_review_that_closes_it():
    shown, practice, item, review = volume(
        (LESSONS[0], "example", 1),
        (LESSONS[0], "exercise", 5),
        (TEST, "test", 1),
        (LESSONS[4], "review", 1),
    )
    planted = with_added(BOOK, *shown, *practice, *item)
    assert found(planted) == [("long-gap", TEST, ids(practice[-1], *item))]
    assert found(with_added(planted, *review)) == []


def test_a_misplaced_exercise():
    stray, *rest = volume(
        (LESSONS[3], "exercise", 1),
        (LESSONS[7], "example", 1),
        (LESSONS[7], "exercise", 5),
        (TEST, "test", 1),
    )
    planted = with_added(BOOK, *stray, *(each for part in rest for each in part))
    assert found(planted) == [("misplaced", LESSONS[3], ids(*stray))]


@pytest.mark.parametrize(("defined", "count"), [(LESSONS[5], 1), (LESSONS[1], 0)])
def test_a_term_used_before_its_definition(defined, count):
    early = replace(STORY, text="Round the unit rate of 4,870 to the nearest hundred.")
    glossary = {"unit rate": defined}
    curriculum = Curriculum("Course", tuple(with_added(BOOK, early)), glossary)
    rows = list(audit_table(Analysis(curriculum, default_vocabulary(glossary))).rows)
    assert [row[:3] for row in rows] == [("term-before-definition", LESSONS[1], "story")] * count


def test_a_standard_with_no_test_item():
    retagged = [
        replace(e, extra={"Standard": "7.round"}) if e.kind == "test" and "add" in e.id else e
        for e in BOOK
    ]
    ((kind, _, _, detail),) = audit_table(analysis_of(retagged)).rows
    assert kind == "standard-gap"
    assert detail.startswith("Standard 7.add has no test item.")


def test_a_cell_may_name_several_standards():
    cells = ["7.RP.A.1, 7.RP.A.2", "7.RP.A.2; Add, subtract and multiply", ""]
    tagged = [Exercise("Add.", str(n), extra={"CCSS": cell}) for n, cell in enumerate(cells)]
    members = coverage(analysis_of(tagged)).members
    assert members == {"7.RP.A.1": [0], "7.RP.A.2": [0, 1], "Add, subtract and multiply": [1]}


def test_blocked_practice():
    lesson = [each for each in BOOK if each.section == LESSONS[4]]
    lesson += [each for skill in ("round", "add") for each in some(skill, LESSONS[4], times=2)]
    others = [each for each in BOOK if each.section != LESSONS[4]]
    planted = with_added(others, *sorted(lesson, key=lambda each: each.id))
    assert [row[:2] for row in found(planted)] == [("blocked-practice", LESSONS[4])]
    shares = [each.share for each in mixing(audit(analysis_of(planted)).survey)]
    assert shares == [1] * 4 + [pytest.approx(3 / 15)] + [1] * 4


def test_an_authors_label_that_no_test_item_carries():
    def label(each):
        is_large = each.kind != "test" and each.id.startswith("round") and each.section > LESSONS[5]
        return ("round large numbers",) if is_large else (each.id.rstrip("0123456789"),)

    labelled = [replace(each, skills=label(each)) for each in BOOK]
    details = [row[3] for row in audit_table(analysis_of(labelled)).rows if row[0] == "untested"]
    assert [each.split(".")[0] for each in details] == ["No test covers “round large numbers”"]


def test_merging_skills_feeds_the_audit():
    practice = some("volume", LESSONS[8], times=5)
    analysis = analysis_of(with_added(BOOK, *practice))
    assert {each.kind for each in audit(analysis).findings} == {"untested", "no-example"}
    skills = discover(analysis)
    other = skills.skill_of[analysis.curriculum.position(practice[0].id)]
    assert audit(analysis, [merge(analysis.curriculum, skills, 0, other)]).findings == []


def test_a_dismissal_survives_a_new_draft_but_not_a_third_copy():
    copy = copy_of(STORY, LESSONS[4])
    first = analysis_of(with_added(BOOK, STORY, copy))
    edits = [dismissal(first.curriculum, *audit(first).findings)]
    assert (audit(first, edits).findings, len(audit(first, edits).dismissed)) == ([], 1)
    renamed = [replace(each, id=f"new-{each.id}") for each in first.curriculum.exercises[1:]]
    edits, _ = carry(edits, texts_of(first.curriculum), texts_of(analysis_of(renamed).curriculum))
    assert [row for row in found(renamed, edits) if row[0] == "duplicate"] == []
    assert "duplicate" in [row[0] for row in found(with_added(renamed, copy_of(copy)), edits)]


def test_a_bare_list_gets_duplicates_and_a_line_on_the_rest():
    bare = [Exercise(each.text, each.id) for each in (*BOOK, copy_of(BOOK[0]))]
    result = audit(analysis_of(bare))
    assert [each.kind for each in result.findings] == ["duplicate"]
    assert result.findings[0].headline.endswith(f"in exercise 1 and in exercise {len(bare)}")
    assert all(word in " ".join(result.needs()) for word in ("section", "kind", "standard"))
    assert ["glossary" in each for each in audit(analysis_of(BOOK)).needs()] == [True]


def test_a_leaked_test_item_outranks_a_repeat_in_a_review():
    repeat, leak = copy_of(BOOK[5], LESSONS[6], kind="review"), copy_of(BOOK[9], TEST, kind="test")
    assert [row[1] for row in found(with_added(BOOK, repeat, leak))] == [TEST, LESSONS[6]]


@pytest.mark.parametrize(
    ("kind", "role"),
    [
        ("Unit Quiz", Role.TEST),
        ("readiness quiz", Role.READINESS),
        ("Test review", Role.REVIEW),
        ("worked_example", Role.EXAMPLE),
        ("homework", Role.PRACTICE),
        ("contest", Role.PRACTICE),
    ],
)
def test_kinds_are_read_by_their_words(kind, role):
    assert role_of_kind(kind) == role


def test_the_top_of_a_real_audit_is_varied(shared_data):
    findings = audit(open_analysis(shared_data / "openstax-prealgebra", Cache())).findings
    assert len(findings) < 150
    assert len({each.kind for each in findings[:20]}) >= 5


@pytest.fixture(scope="module")
def sample():
    return readers.read(readers.SAMPLE).exercises


def test_the_sample_s_repeats_are_found_and_its_labels_vouch_for_its_tests(sample):
    findings = [(kind, ids) for kind, _, ids in found(sample)]
    for pair in ({"9.2-02", "9.R-02"}, {"15.2-01", "15.R-02"}):
        assert ("duplicate", pair) in findings
    assert ("near-duplicate", {"5.2-02", "5.T-02"}) in findings
    assert ("unpracticed", {"10.T-04"}) not in findings


def test_freely_worded_stories_on_one_topic_need_a_test_too(sample):
    unlabelled = [replace(each, skills=()) for each in sample]
    kept = [each for each in unlabelled if each.kind != "test" or "probabilit" not in each.text]
    kept = [each for each in kept if not each.id.startswith("17.T")]

    def untested(book):
        return [where for kind, where, _ in found(book) if (kind, where[:3]) == ("untested", "17.")]

    assert untested(kept) and not untested(unlabelled)


def course_of_siblings():
    """Each lesson has an example, practice and a test item. The first two are much alike."""
    texts = {
        "Parallel": lambda k: rf"Are the lines \(y={k}x+1\) and \(y={k}x-4\) parallel?",
        "Perpendicular": lambda k: rf"Is the line \(x+{k}y=2\) perpendicular to \(y={k}x\)?",
        **{name: TEXTS[name] for name in ("round", "median", "volume")},
    }
    kinds = ["example", *["exercise"] * 6, "test"]
    book = [
        Exercise(text(k + 3), f"{name}{k}", section=TEST if kind == "test" else name, kind=kind)
        for name, text in texts.items()
        for k, kind in enumerate(kinds)
    ]
    return sorted(book, key=lambda each: each.kind == "test")


@pytest.mark.parametrize(
    ("missing", "kind"), [("Perpendicular0", "no-example"), ("Perpendicular7", "untested")]
)
def test_a_section_is_not_covered_by_its_sibling(missing, kind):
    book = course_of_siblings()
    assert kind not in [row[0] for row in found(book)]
    planted = analysis_of(each for each in book if each.id != missing)
    # Even when the two lessons count as one skill.
    skills = discover(planted)
    pair = {
        skills.skill_of[planted.curriculum.position(e)] for e in ("Parallel1", "Perpendicular1")
    }
    edits = [merge(planted.curriculum, skills, *pair)] if len(pair) == 2 else []
    rows = audit_table(planted, edits).rows
    assert [section for name, section, *_ in rows if name == kind] == ["Perpendicular"]


def test_examples_may_stand_in_a_section_of_their_own():
    book = [
        replace(e, section="Examples") if e.kind == "example" else e for e in course_of_siblings()
    ]
    assert "no-example" not in [row[0] for row in found(book)]


def test_an_exercise_alone_in_its_section_is_judged_by_its_chapter():
    chapters = {"Parallel": "Lines", "Perpendicular": "Lines"}
    book = [replace(e, chapter=chapters.get(e.section, "Number")) for e in course_of_siblings()]
    stray = Exercise(TEXTS["volume"](40), "stray", chapter="Lines", section="Project")
    assert ("misplaced", "Project", {"stray"}) in found([stray, *book])
