import shutil
import zipfile
from collections import Counter

import pytest

from mathgraph.core.errors import InputError
from mathgraph.core.formulas.delimiters import normalize
from mathgraph.core.readers import openstax

SOLVE = "In the following exercises, find the opposite."


def para(text):
    return f"<para>{text}</para>"


def exercise(problem, name="e"):
    solution = "<solution><para>SECRET</para></solution><commentary>SECRET</commentary>"
    return f'<exercise id="{name}"><problem>{para(problem)}</problem>{solution}</exercise>'


def section(name, *content):
    return f'<section class="{name}"><title>Heading</title>{"".join(content)}</section>'


def part(title, *content):
    listed = "".join(each if "<" in each else f'<module document="{each}"/>' for each in content)
    return f"<subcollection><md:title>{title}</md:title><content>{listed}</content></subcollection>"


def write_book(root, content, slug="numbers"):
    (root / "collections").mkdir(parents=True, exist_ok=True)
    (root / "collections" / f"{slug}.collection.xml").write_text(
        '<collection xmlns="http://cnx.rice.edu/collxml" xmlns:md="http://cnx.rice.edu/mdml">'
        f"<metadata><md:title>{slug.title()}</md:title></metadata><content>{content}</content>"
        "</collection>"
    )


def write_module(root, name, title, content="", attributes="", glossary=""):
    (root / "modules" / name).mkdir(parents=True, exist_ok=True)
    (root / "modules" / name / "index.cnxml").write_text(
        '<document xmlns="http://cnx.rice.edu/cnxml" xmlns:m="http://www.w3.org/1998/Math/MathML" '
        f"{attributes}><title>{title}</title><content>{content}</content>{glossary}</document>",
        encoding="utf-8",
    )


@pytest.fixture
def read_module(tmp_path):
    def read(*content):
        write_book(tmp_path, part("Counting", "m1"))
        write_module(tmp_path, "m1", "Sums", "".join(content))
        return openstax.read(tmp_path).exercises

    return read


@pytest.fixture
def instructions(read_module):
    return lambda *content: [each.instruction for each in read_module(*content)]


@pytest.fixture
def repository(tmp_path):
    root = tmp_path / "bundle"
    chapters = part("Counting", "intro", "m1", "m2") + part("Shapes", "m3")
    write_book(root, part("First Unit", chapters) + '<module document="m4"/>')
    write_module(root, "intro", "Why Count?", attributes='class="introduction"')
    closing = section("practice-test", exercise("t", "t"))
    closing += section("review-exercises", f"<section>{exercise('r', 'r')}</section>")
    glossary = "<glossary><definition><term>addend</term></definition></glossary>"
    write_module(root, "m1", "Introduction to Sums", exercise("a") + closing, glossary=glossary)
    for name, title in (("m2", "Products"), ("m3", "Squares"), ("m4", "Tables")):
        write_module(root, name, title, exercise(name), glossary=glossary)
    return root


def test_the_outline_follows_the_collection(repository):
    book = openstax.read(repository)
    assert book.name == "Numbers"
    assert book.glossary == {"addend": "1.1 Introduction to Sums"}
    assert [(each.id, each.chapter, each.section, each.kind) for each in book.exercises] == [
        ("m1:e", "1 Counting", "1.1 Introduction to Sums", "exercise"),
        ("m2:e", "1 Counting", "1.2 Products", "exercise"),
        ("m1:r", "1 Counting", "Chapter 1 Review Exercises", "review"),
        ("m1:t", "1 Counting", "Chapter 1 Practice Test", "test"),
        ("m3:e", "2 Shapes", "2.1 Squares", "exercise"),
        ("m4:e", "Tables", "Tables", "exercise"),
    ]


def test_a_book_of_units_and_lessons_keeps_its_own_numbers(repository):
    write_book(repository, part("Unit 4: Area", part("Lesson 4.1: Tiles", "m2", "m3")))
    places = {(each.chapter, each.section) for each in openstax.read(repository).exercises}
    assert places == {("Unit 4: Area", "Lesson 4.1: Tiles")}


def test_a_zip_reads_like_the_folder(repository, tmp_path):
    root = zipfile.Path(shutil.make_archive(tmp_path / "book", "zip", repository))
    assert openstax.is_repository(root)
    assert not openstax.is_repository(root / "modules")
    assert openstax.read(root) == openstax.read(repository)


def test_several_books_are_listed(repository):
    write_book(repository, part("Shapes", "m3"), slug="geometry")
    assert openstax.books(repository) == {"geometry": "Geometry", "numbers": "Numbers"}
    assert len(openstax.read(repository, "geometry")) == 1
    for book in (None, "algebra"):
        with pytest.raises(InputError, match=r"--book: geometry \(Geometry\), numbers"):
            openstax.read(repository, book)


@pytest.mark.parametrize(
    ("module", "message"), [("m9", "m9/index.cnxml is missing"), ("../../m2", "no module id")]
)
def test_a_module_must_be_in_the_repository(repository, module, message):
    write_book(repository, part("Counting", module))
    with pytest.raises(InputError, match=message):
        openstax.read(repository)


def test_kinds_come_from_classes_and_an_unknown_class_loses_nothing(read_module):
    notes = ["be-prepared", "statistics try", "checkpoint", "your-turn", "unheard-of"]
    sets = [
        "practice",
        "free-response",
        "bring-together-homework",
        "chapter-review",
        "chapter-test",
    ]
    found = read_module(
        f"<example>{exercise('a')}</example>",
        *(f'<note class="{name}">{exercise("a")}</note>' for name in notes),
        f"<list><item>{exercise('a' + exercise('inner'))}</item></list>",
        *(section(name, exercise("a")) for name in sets),
    )
    kinds = ["example", "readiness", *["try-it"] * 3, *["exercise"] * 6, "review", "test"]
    assert [each.kind for each in found] == kinds
    assert Counter(each.text for each in found) == {"a": 12, "inner": 1}


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        ("Halve\n<m:math><m:mn>8</m:mn><m:mo>.</m:mo></m:math>", r"Halve \(8\)."),
        ('See <media alt="Two dots."/>', "See\n[Picture: Two dots.]"),
        ("Is x<sup>2</sup> the 4<sup>th</sup>?<footnote>Source</footnote>", r"Is \(x^2\) the 4th?"),
        (
            '<list list-type="enumerated" number-style="lower-alpha">'
            "<item>4</item><item>5</item></list>",
            "a. 4\nb. 5",
        ),
        ('<list><item><span class="token">ⓐ</span>4</item></list>', "(a) 4"),
        (
            'Use <link target-id="t"/>.<table id="t"><tgroup><thead><row><entry>x</entry>'
            "<entry>y</entry></row></thead><tbody><row><entry>1</entry><entry/></row></tbody>"
            "</tgroup></table>",
            "Use the table.\nx | y\n1 | ___",
        ),
        ("Add 2 and 2.<newline/>If you missed this problem, review <link/>.", "Add 2 and 2."),
        ("<emphasis>Baking</emphasis> A cake costs $5.", "Baking\nA cake costs $5."),
    ],
)
def test_a_problem_stays_readable(read_module, problem, text):
    assert read_module(exercise(problem))[0].text == text


def test_an_exercise_kept_online_is_listed_and_reported(read_module, tmp_path):
    (found,) = read_module(exercise('<link class="os-embed" url="#exercise/Q7"/>'))
    assert found.text == "[Online: Q7]"
    assert "not in the repository" in openstax.read(tmp_path).notes[0]


def test_an_instruction_stops_at_a_heading_or_the_end_of_its_set(instructions):
    heading = para('<emphasis effect="bold">Mixed Practice</emphasis>')
    run = para(SOLVE) + exercise("1") + exercise("2")
    first = section("practice-perfect", exercise("0"), run, heading, exercise("3"), heading, run)
    found = instructions(section("section-exercises", first, section("writing", exercise("4"))))
    assert found == ["", SOLVE, SOLVE, "", SOLVE, SOLVE, ""]


def test_an_instruction_stops_where_an_exercise_sets_another_task(instructions):
    run = para(SOLVE), exercise("7"), exercise("Find the opposite of the height of a hill.")
    other = exercise("A bus drives 90 miles in two hours. How fast does it go?")
    assert instructions(section("practice", *run[:2], other)) == [SOLVE, ""]
    assert instructions(section("practice", *run)) == [SOLVE, SOLVE]
    assert instructions(section("practice-test", *run)) == [SOLVE, ""]


@pytest.mark.parametrize(
    ("task", "other"),
    [
        ("find the opposite.", "Complete the table.<newline/>Number | Half | Opposite"),
        (
            "round each mixed number to the nearest whole.",
            "List five pairs of numbers that add to ten.",
        ),
    ],
)
def test_a_word_shared_by_chance_keeps_no_instruction(instructions, task, other):
    line = f"In the following exercises, {task}"
    assert instructions(section("practice", para(line), exercise("7"), exercise(other))) == [
        line,
        "",
    ]


@pytest.mark.parametrize(
    ("task", "governed", "other"),
    [
        ("solve.", "2x = 8", "Draw a square with an area of 9."),
        (
            "solve the coin problems.",
            "Al has 3 dimes and 2 cents. How much is that?",
            "Draw a ray.",
        ),
    ],
)
def test_a_test_moves_on_without_saying_so(instructions, task, governed, other):
    line = f"In the following exercises, {task}"
    story = "A bus drives 90 miles in two hours. How fast does it go?"
    run = para(line), *map(exercise, (governed, other, story))
    assert instructions(section("practice-test", *run)) == [line, "", ""]
    assert instructions(section("practice", *run)) == [line] * 3


def test_data_hold_for_as_many_exercises_as_they_say(instructions):
    story = "Use the following information to answer the next three exercises. Ten cats nap."
    label = para("<emphasis>Hours</emphasis>")
    found = instructions(
        section(
            "practice",
            *(para(story), label, para("3; 5"), exercise("Find the mean."), para("Define:")),
            *(exercise("sample"), exercise("statistic"), exercise("Dogs nap too.")),
        )
    )
    data = f"{story}\nHours\n3; 5"
    assert found == [data, f"{data}\nDefine:", f"{data}\nDefine:", ""]


def test_data_may_stand_inside_the_first_exercise(instructions):
    story = "Use these facts to answer the next two exercises. Ten cats nap."
    first = exercise(f"{story}<newline/>Find the mean.")
    assert instructions(section("practice", first, exercise("b"), exercise("c"))) == [
        story,
        story,
        "",
    ]


def test_lesson_prose_is_no_instruction_but_an_example_s_opening_is(instructions):
    prose = para("Sums are useful.")
    example = f"<example>{para('Ten cats nap.')}{exercise('a')}{exercise('b')}</example>"
    quiz = f'<note class="be-prepared">{para("Take this quiz.")}{exercise("c")}</note>'
    found = instructions(quiz, prose, exercise("d"), section("skills", prose, example))
    assert found == ["", "", "Ten cats nap.", "Ten cats nap."]
    lead_in = para("We try this on the following problem.")
    assert instructions(lead_in, f"<example>{exercise('a')}</example>") == [""]


def test_a_whole_real_book(shared_data):
    book = openstax.read(shared_data / "openstax-prealgebra")
    assert Counter(each.kind for each in book.exercises) == {
        "exercise": 4240,
        "try-it": 1473,
        "review": 1191,
        "example": 737,
        "test": 297,
        "readiness": 167,
    }
    assert len(book.positions) == 8105
    assert len({each.chapter for each in book.exercises}) == 11
    assert "1.2 Add Whole Numbers" in book.glossary.values()
    assert 5300 < sum(bool(each.instruction) for each in book.exercises) < 5400
    assert all(normalize(each.content) == each.content for each in book.exercises)
