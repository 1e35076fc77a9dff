import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathgraph.core.errors import InputError
from mathgraph.core.readers import read_files, word

NAMESPACES = (
    'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)
STYLES = """
<style styleId="Titel"><name val="Title"/></style>
<style styleId="H1"><name val="heading 1"/></style>
<style styleId="H2"><name val="heading 2"/></style>
<style styleId="Listed"><pPr><numPr><numId val="1"/></numPr></pPr></style>
<style styleId="Task"><basedOn val="Listed"/></style>
<style styleId="Loop"><basedOn val="Loop"/></style>
"""
NUMBERING = """
<abstractNum abstractNumId="0">
<lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>
<lvl ilvl="1"><start val="1"/><numFmt val="lowerLetter"/><lvlText val="(%2)"/></lvl>
<lvl ilvl="2"><start val="1"/><numFmt val="decimal"/><lvlText val="%3)"/></lvl></abstractNum>
<abstractNum abstractNumId="1">
<lvl ilvl="0"><start val="1"/><numFmt val="upperLetter"/><lvlText val="%1."/></lvl></abstractNum>
<num numId="1"><abstractNumId val="0"/></num><num numId="2"><abstractNumId val="1"/></num>
<abstractNum abstractNumId="2">
<lvl ilvl="0"><numFmt val="upperRoman"/><lvlText val="%1."/></lvl>
<lvl ilvl="1"><numFmt val="decimal"/><lvlText val="%2."/></lvl></abstractNum>
<num numId="4"><abstractNumId val="2"/></num>
<num numId="3"><abstractNumId val="1"/>
<lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num>
"""
EQUATION = "<m:oMath><m:r><m:t>x+1=4</m:t></m:r></m:oMath>"


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def paragraph(content, properties=""):
    return f"<p><pPr>{properties}</pPr>{content if '<' in content else run(content)}</p>"


def styled(style, text):
    return paragraph(text, f'<pStyle val="{style}"/>')


def listed(content, depth=0, list_id=1):
    return paragraph(content, f'<numPr><ilvl val="{depth}"/><numId val="{list_id}"/></numPr>')


def bold(text):
    return paragraph(run(text, "<b/>"))


def table(*rows):
    cells = ("".join(f"<tc>{paragraph(cell)}</tc>" for cell in row) for row in rows)
    return f"<tbl>{''.join(f'<tr>{row}</tr>' for row in cells)}</tbl>"


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def read(*blocks):
    body = "".join(block if "<" in block else paragraph(block) for block in blocks)
    parts = {
        "word/document.xml": f"<document {NAMESPACES}><body>{body}</body></document>",
        "word/styles.xml": f"<styles {NAMESPACES}>{STYLES}</styles>",
        "word/numbering.xml": f"<numbering {NAMESPACES}>{NUMBERING}</numbering>",
    }
    return word.read(zipped(parts), "sheet.docx")


def texts(*blocks):
    return [exercise.text for exercise in read(*blocks).exercises]


def outline(*blocks):
    return [(exercise.chapter, exercise.section) for exercise in read(*blocks).exercises]


def test_automatic_numbers_are_exercises_and_their_parts_stay_with_them():
    found = texts(
        *(styled("Task", "Add."), listed("4", 1), listed("Check.", 2), listed("5", 1)),
        *(listed("Choose."), listed("yes", 0, 2), listed("no", 0, 2), styled("Loop", "Why?")),
        *(listed("Again."), listed("yes", 0, 3), listed("6", 1)),
    )
    assert found == [
        "Add.\n(a) 4\n1) Check.\n(b) 5",
        "Choose.\nA. yes\nB. no\nWhy?",
        "Again.\nA. yes\n(a) 6",
    ]


@given(
    st.sampled_from(
        ["{}. ", "{})\t", "({}) ", "{}.", "Problem {}: ", "Question {} ", "Q{}. ", "#{} "]
    ),
    st.integers(1, 200),
    st.lists(
        st.sampled_from(["a) 7", "1.5 kg is left.", "2024 was dry.", "(c) 12 cm"]), max_size=3
    ),
)
def test_typed_numbers_are_exercises(label, first, rest):
    blocks = [line for n in (first, first + 1) for line in (f"{label.format(n)}Weigh it.", *rest)]
    assert texts(*blocks) == ["\n".join(["Weigh it.", *rest])] * 2


def test_numbered_steps_stay_in_their_exercise():
    assert texts(
        styled("H2", "Problem 1"), "Fold.", "1. Cut.", "2. Glue.", "Problem 2", "Sum."
    ) == [
        "Fold.\n1. Cut.\n2. Glue.",
        "Sum.",
    ]
    assert texts("4. Fold.", "1. Cut.", "2. Glue.", "5. Sum.") == [
        "Fold.\n1. Cut.\n2. Glue.",
        "Sum.",
    ]
    assert texts("1. A", "2. B", "1. C", "2. D", "3. E") == list("ABCDE")


def test_problems_side_by_side_are_parted():
    row = f"{run('1) 3 + 4')}<r><tab/></r>{run('2) 5 + 6')}<r><br/></r>{run('3) 7 + 8')}"
    sums = ["3 + 4", "5 + 6", "7 + 8"]
    assert texts(paragraph(row)) == sums
    assert texts(table(["1. 3 + 4", "2. 5 + 6"], ["3. 7 + 8", ""])) == sums
    assert texts(table(["1.", "3 + 4", "2.", "5 + 6"], ["3.", "7 + 8", "", ""])) == sums
    assert texts(table(["No.", "Question"], *([str(n), x] for n, x in enumerate(sums, 1)))) == sums


def test_a_table_of_data_stays_in_its_exercise():
    found = texts("1. Fill in.", table(["#", "cost"], ["1", "2.50"], ["2", ""]))
    assert found == ["Fill in.\n# | cost\n1 | 2.50\n2 | ___"]


def test_headings_give_the_outline():
    one, two = (styled("H2", "Rates"), "1. a"), (styled("H1", "Area"), "1. b")
    assert outline(styled("Titel", "Book"), styled("H1", "Ratios"), *one, *two) == [
        ("Ratios", "Rates"),
        ("Area", ""),
    ]
    assert outline(styled("Titel", "Book"), *one) == [("", "Rates")]
    assert outline("Unit 2", bold("Lesson 1: Tiles"), "1. a", "Lesson 2", "1. b") == [
        ("Unit 2", "Lesson 1: Tiles"),
        ("Unit 2", "Lesson 2"),
    ]
    assert outline(bold("Warm-up"), "1. a", bold("Going on"), "2. b") == [
        ("", "Warm-up"),
        ("", "Going on"),
    ]


def test_directions_govern_the_exercises_after_them():
    counted = "For questions 4–5, round to tens."
    found = read(
        *("Simplify.", "1. 2 + 2", "Show your work.", "2. 3 + 3", "Factor.", "3. 12", counted),
        *("4. 17", "5. 23", "6. Sam has 5 pens.", "Find half.", "7. Kim has a dozen eggs."),
    ).exercises
    assert [each.instruction for each in found] == [
        *("Simplify.", "Simplify.", "Factor.", counted, counted, "", "")
    ]
    assert (found[0].text, found[5].text) == (
        "2 + 2\nShow your work.",
        "Sam has 5 pens.\nFind half.",
    )


@pytest.mark.parametrize(
    "displayed",
    [
        EQUATION,
        f"<m:oMathPara>{EQUATION}</m:oMathPara>",
        f"<p><m:oMathPara>{EQUATION}</m:oMathPara></p>",
    ],
    ids=["bare", "displayed", "own paragraph"],
)
def test_an_equation_outside_any_paragraph_of_text_is_kept(displayed):
    found = texts("1. Solve.", displayed, listed(run("Check ") + EQUATION))
    assert found == ["Solve.\n\\(x+1=4\\)", r"Check \(x+1=4\)"]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (f"<del>{run('Halve')}</del><ins>{run('Double')}</ins>{run(' 6', '')}", "Double 6"),
        (run("Add") + run(" (it is 4)", "<vanish/>"), "Add"),
        (
            run("3x")
            + run("1", '<vertAlign val="superscript"/>')
            + run("2", '<vertAlign val="superscript"/>'),
            r"\(3x^{12}\)",
        ),
        (run("2 ") + '<r><sym font="Symbol" char="F0B4"/></r>' + run(" 3"), "2 × 3"),
        (run("2 +") + run("    ", '<u val="single"/>') + run("= 5"), "2 + ___ = 5"),
        ('<r><drawing><docPr descr="A kite."/></drawing></r>', "[Picture: A kite.]"),
        (run("Is $x$ $5 or $7?"), r"Is \(x\) $5 or $7?"),
    ],
)
def test_text_reads_as_it_looks(content, text):
    assert texts(listed(content)) == [text]


def test_a_text_box_is_read_once():
    box = f"<txbxContent>{paragraph('2. Boxed.')}</txbxContent>"
    both = f"<Choice><drawing>{box}</drawing></Choice><Fallback><pict>{box}</pict></Fallback>"
    anchor = paragraph(f"<r><AlternateContent>{both}</AlternateContent></r>")
    assert texts("1. Plain.", anchor) == ["Plain.", "Boxed."]


def test_what_is_no_exercise_is_skipped_and_reported():
    sheet = read(
        *("Name: ______ Date: ____", "Welcome back!", "1. Add 2 and 2.", "Answer: 4", "2."),
        *("3. Add 3 and 3.", "_______", "© 2020 A Publisher", bold("Answer Key"), "1. 4", "3. 6"),
    )
    assert [(each.text, each.extra) for each in sheet.exercises] == [
        ("Add 2 and 2.", {"answer": "4"}),
        ("Add 3 and 3.", {}),
    ]
    for skipped in ("Name:", "Welcome", "empty item (“2.”)", "A Publisher", "answer key"):
        assert skipped in " ".join(sheet.notes)


def test_a_solution_under_its_problem_stays_out_of_the_text():
    problem = "Halve 8.", styled("H2", "Solution"), "1. Divide.", "2. Get 4."
    first, second = read(
        styled("H1", "Problem 1"), *problem, styled("H1", "Problem 2"), "Sum."
    ).exercises
    assert (first.text, first.extra, second.text) == (
        "Halve 8.",
        {"answer": "1. Divide. 2. Get 4."},
        "Sum.",
    )
    (row,) = read(table(["#", "Question", "Answer"], ["1", "Halve 8.", "4"])).exercises
    assert (row.text, row.extra) == ("Halve 8.", {"answer": "4"})


def test_a_part_that_autocorrect_made_a_copyright_sign_is_kept():
    assert texts("1. Halve.", "(b) 6", "© 8") == ["Halve.\n(b) 6\n(c) 8"]


def test_parts_of_a_worksheet_are_its_sections():
    roman = listed("Sums", 0, 4), listed("2 + 2", 1, 4), listed("Areas", 0, 4), listed("3", 1, 4)
    assert outline(*roman) == [("", "I. Sums"), ("", "II. Areas")]
    assert outline("Part A", "1. a", bold("Order of Operations"), "2. b") == [
        ("", "Part A"),
        ("", "Order of Operations"),
    ]
    assert texts(styled("H2", "1. Find half of 8."), "Use blocks.") == [
        "Find half of 8.\nUse blocks."
    ]


def test_exercises_go_on_after_an_answer_key():
    key = styled("H2", "Answers"), "1. 4"
    assert texts(styled("H1", "Sums"), "1. a", *key, styled("H1", "Area"), "1. b") == ["a", "b"]
    assert texts("Lesson 1", "1. a", "Answers", "Lesson 1", "1. 4", "Lesson 2", "1. b") == [
        "a",
        "b",
    ]


def test_an_old_equation_object_is_reported():
    sheet = read(listed('<r><object><OLEObject ProgID="Equation.DSMT4"/></object></r>'))
    assert sheet.exercises[0].text == "[Equation]"
    assert "MathType" in sheet.notes[0]


def test_without_numbers_letters_or_questions_are_the_exercises():
    assert texts("Simplify.", "a) 2 + 2", "b) 3 + 3") == ["2 + 2", "3 + 3"]
    sheet = read("What is 2 + 2?", "a) 4", "b) 5", "Find half of 8.")
    assert [each.text for each in sheet.exercises] == [
        "What is 2 + 2?\na) 4\nb) 5",
        "Find half of 8.",
    ]
    assert "no numbered items" in sheet.notes[0]
    assert "Number its exercises" in read("Dear parents, welcome.").notes[0]


@pytest.mark.parametrize(
    "data", [b"no zip", zipped({"a.txt": ""}), zipped({"word/document.xml": "<document>"})], ids=len
)
def test_a_damaged_file_is_named(data):
    with pytest.raises(InputError, match=r"sheet\.docx.*damaged"):
        word.read(data, "sheet.docx")


@pytest.mark.parametrize(("lesson", "count"), [(2, 5), (4, 7), (6, 5), (10, 7), (12, 7), (14, 6)])
def test_real_practice_sets(shared_data, lesson, count):
    path = shared_data / "banks" / "word" / f"lesson-{lesson}.docx"
    found = word.read(path.read_bytes(), path.name).exercises
    assert len(found) == count
    assert all(each.section.startswith(f"Lesson {lesson} ") for each in found)
    assert not any("©" in each.content or each.text.endswith("[Picture]") for each in found)


@pytest.mark.parametrize(
    "labels",
    [
        ("____ 1.", "____ 2."),
        ("☐ 1.", "★2."),
        ("1.", "2*."),
        ("No. 1", "No. 2"),
        ("1", "2"),
        ("1 -", "2 -"),
        ("4.1", "4.2"),
    ],
)
def test_other_ways_to_type_a_number(labels):
    wanted = ["Halve 18.", "Double 7."]
    assert texts("Name: ____", *map(" ".join, zip(labels, wanted, strict=True))) == wanted


def test_parts_that_repeat_their_number_are_one_exercise():
    found = texts("1a. Halve 18.", "1b. Halve 20.", "2. Double 7.")
    assert found == ["a. Halve 18.\nb. Halve 20.", "Double 7."]


def test_numbers_that_run_down_the_columns_of_a_table():
    found = texts(table(("1) 2+3", "4) 4+5"), ("2) 6+7", "5) 8+9"), ("3) 1+1", "6) 1+2")))
    assert sorted(found) == ["1+1", "1+2", "2+3", "4+5", "6+7", "8+9"]


@pytest.mark.parametrize(
    "inner",
    [
        ("(1) 4", "(2) 6", "(3) 7", "(4) 9"),
        ("1) Pick one.", "2) Double it.", "3) Add 4."),
        ("1. Pick one.", "2. Double it.", "3. Add 4."),
        ("2010. What was it?",),
    ],
)
def test_numbered_choices_and_steps_stay_with_their_exercise(inner):
    assert texts("1. Look:", *inner, "2. Halve 8.") == ["\n".join(("Look:", *inner)), "Halve 8."]


def test_a_part_after_an_answer_line_is_text_and_a_worked_part_is_not():
    found = read(
        *("1. Compute.", "a) 2+2", "Answer:", "b) 3+3", "Answer:"),
        *("2. Compute.", "a) 1+1", "b) 1+2", "Solution", "a) 2", "b) 3"),
    ).exercises
    assert [(each.text, each.extra) for each in found] == [
        ("Compute.\na) 2+2\nb) 3+3", {}),
        ("Compute.\na) 1+1\nb) 1+2", {"answer": "a) 2 b) 3"}),
    ]


@pytest.mark.parametrize(
    ("first", "second", "numbers"),
    [
        (styled("H2", "Exercise 1.2"), "Exercise 1.3", ("1.", "2.", "1.")),
        ("Warm-up", "Homework", ("1.", "2.", "1.")),
        ("1. Halves", "2. Doubles", ("1.1.", "1.2.", "2.1.")),
    ],
)
def test_the_title_of_a_set_is_no_exercise(first, second, numbers):
    one, two, three = (f"{label} Add {size} and 9." for size, label in enumerate(numbers))
    found = read(first, one, two, second, three).exercises
    assert [each.text for each in found] == [f"Add {size} and 9." for size in range(3)]
    assert found[1].section == found[0].section != found[2].section
    assert second in (found[2].section, found[2].chapter)


def test_marks_after_a_number_leave_the_question_in_its_place():
    found = texts("Question 1 (3 marks)", "Add 2 and 3.", "Question 2", "7 + 8")
    assert found == ["(3 marks)\nAdd 2 and 3.", "7 + 8"]


def test_a_worked_example_is_no_instruction_but_shared_data_are():
    found = read(
        "Example 1: Add 2 and 3.",
        "1. Add 1 and 6.",
        "Questions 2-3 refer to a fair die.",
        *("2. P(6)", "3. P(odd)", "4. Add 5 and 5."),
    ).exercises
    shared = "Questions 2-3 refer to a fair die."
    assert [each.instruction for each in found] == ["", shared, shared, ""]


def test_a_sentence_about_a_unit_is_no_heading_and_a_dated_copyright_no_text():
    found = texts("1. Look.", "Unit 1 costs $5 a day", "2. Add.", "© 2024 Acme. Use only in class.")
    assert found == ["Look.\nUnit 1 costs $5 a day", "Add."]


def test_the_next_worksheet_ends_an_answer_key():
    found = texts(bold("Sheet A"), "1. Add 1.", "Answer Key", "1. 2", bold("Sheet B"), "1. Add 2.")
    assert found == ["Add 1.", "Add 2."]


def test_words_outside_the_body_are_reported():
    parts = {
        "word/document.xml": f"<document><body>{paragraph('1. Add 4.')}</body></document>",
        "word/footnotes.xml": paragraph("Use a ruler."),
        "word/footer1.xml": paragraph("7"),
        "word/embeddings/inner.docx": "",
    }
    assert word.read(zipped(parts), "sheet.docx").notes == (
        "sheet.docx: did not read the footnotes or embedded documents.",
    )


def test_a_note_that_files_share_is_given_once_and_after_the_files_that_failed():
    body = paragraph("1. Add 4.") + paragraph("© 2024 Acme")
    sheet = zipped({"word/document.xml": f"<document><body>{body}</body></document>"})
    found = read_files([("10.docx", sheet), ("2.docx", sheet), ("3.pdf", b"%PDF-")])
    _, failed, shared = found.notes
    assert "3.pdf is a PDF" in failed
    assert shared == "2.docx, 10.docx: skipped a copyright line (“© 2024 Acme”)."
    assert found.name == "2 and 2 more"


@pytest.mark.parametrize(
    "lead",
    [
        [styled("H2", "Learning Objectives")],
        [bold("Today’s learning targets:")],
        ["Objectives", "By the end of this lesson, you will be able to:"],
        ["In this unit, students will"],
    ],
)
@pytest.mark.parametrize("first", [["1. Halve 8."], [bold("Practice"), "1. Halve 8."]])
def test_numbered_objectives_are_skipped_and_reported(lead, first):
    sheet = read(*lead, listed("Divide by 2."), listed("in the head", 1), listed("Check."), *first)
    assert [each.content for each in sheet.exercises] == ["Halve 8."]
    assert "bjectives" not in sheet.exercises[0].section
    assert "skipped learning objectives" in sheet.notes[0]


def test_an_objective_may_declare_itself():
    story = "I can run 3 miles in an hour. Find my pace."
    assert texts("1. I can divide by two.", f"1. {story}") == [story]


@pytest.mark.parametrize(
    "lead", [["Objective: halve numbers"], ["Objectives", "• Halve numbers"], ["Outcomes:"]]
)
def test_exercises_under_an_objective_are_kept(lead):
    assert texts(*lead, "1. Halve 8.", "2. Halve 6.") == ["Halve 8.", "Halve 6."]
    assert texts("Objectives", "1. Halve numbers.", "2. What is half of 6?") == [
        "What is half of 6?"
    ]
