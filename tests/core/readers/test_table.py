import datetime
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mathgraph.core.curriculum import KINDS, Curriculum, Exercise, with_distinct_ids
from mathgraph.core.errors import InputError
from mathgraph.core.formulas.delimiters import normalize
from mathgraph.core.readers import SAMPLE, read
from mathgraph.core.readers.preview import preview
from mathgraph.core.readers.table import curriculum_table
from mathgraph.core.tables import to_excel, write_csv
from tests.core.readers.uploads import notes, outline, read_one, texts, workbook

CLEAN = """id,chapter,section,text,Level
007,1,1.10,"Add 2, 3 and 4.",NA
008,1,1.10,Halve ½.,easy
009,2,2.1,Pens cost $5 and $7. Find $x$.,
"""


def test_cells_stay_as_typed_and_formulas_get_one_notation():
    first, _, last = read_one(CLEAN).exercises
    assert first == Exercise("Add 2, 3 and 4.", "007", "", "1", "1.10", extra={"Level": "NA"})
    assert last.text == r"Pens cost $5 and $7. Find \(x\)."


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.replace("id,chapter,section,text", "Question ID, UNIT ,Lesson,Question Text"),
        CLEAN.replace("text", "stem"),
        "Questions\nMade for Grade 7, spring term\n\n" + CLEAN,
        "Unit,1\n" + CLEAN,
        CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.replace("\n", ",,\r\n"),
        CLEAN.replace("008,1,1.10", "008,,"),
        CLEAN.replace("009,2,2.1", ",2,,,\n,,2.1,,\n009,,"),
        CLEAN.replace("009", "id,chapter,section,text,Level\n009"),
        CLEAN.replace("Halve ½", "Halve\xa0½").replace("008", "\u200b008 "),
        CLEAN.replace(",", ";").replace('"Add 2; 3 and 4."', "Add 2, 3 and 4."),
    ],
    ids=range(11),
)
def test_a_table_as_people_keep_it_gives_the_clean_result(variant):
    assert read_one(variant).exercises == read_one(CLEAN).exercises


def test_one_column_keeps_its_commas_and_semicolons():
    lines = ["Round 23,658.", "Add 1, 2; then 3.", "Order 4, 2."]
    assert texts(read_one("\n".join(["Question", *lines]), "list.txt")) == lines


def test_a_section_is_not_carried_into_the_next_chapter():
    assert outline(read_one("chapter,section,text\nA,A1,x\nB,,y\n")) == [("A", "A1"), ("B", "")]


def test_kinds_and_skills_are_normalized():
    table = "kind,text,skills\nTry It,a,add; carry;\nEXAMPLES,b,\nWarm-up,c,\n,d,\n"
    exercises = read_one(table).exercises
    assert [each.kind for each in exercises] == ["try-it", "example", "Warm-up", ""]
    assert exercises[0].skills == ("add", "carry")


def test_a_column_that_only_numbers_the_questions_is_not_their_text():
    curriculum = read_one("Question,Problem\nQ1,Add 2 and 2.\nQ2,Add 3 and 3.\n")
    assert texts(curriculum) == ["Add 2 and 2.", "Add 3 and 3."]
    assert "“Problem” as text" in notes(curriculum)


def test_rows_without_text_and_repeated_ids_are_reported():
    curriculum = read_one("id,text\n1,a\n2,\n1,b\n")
    assert [each.id for each in curriculum.exercises] == ["1", "1-2"]
    assert "bank.csv, line 3" in notes(curriculum)
    assert "1 became 1-2" in notes(curriculum)


def test_text_that_a_spreadsheet_reinterpreted_is_reported():
    rows = [["text"], ["Add."], ["#NAME?"], [datetime.date(2025, 3, 4)]]
    assert "“A”, rows 3, 4" in notes(read_one(workbook({"A": rows}), "a.xlsx"))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Question,Prompt\nAdd.,Sum.\n", "more than one column.*“Question”, “Prompt”"),
        ("Title\nNr,Aufgabe,Art\n1,Add.,exercise\n", "line 2.*“Nr”, “Aufgabe”, “Art”"),
        ("id,text\n1,Add 2, 3 and 4.\n", "line 2 has 3 cells, but the header has 2"),
        ("id,text\n", "no exercises under the header “text”"),
    ],
)
def test_an_unclear_table_is_refused_with_its_place(table, message):
    with pytest.raises(InputError, match=message):
        read_one(table)


def test_chosen_columns_override_the_guess():
    table = "text,Aufgabe,Unit\nold,Add.,cm\n"
    curriculum = read_one(table, columns={"text": "aufgabe", "chapter": ""})
    (exercise,) = curriculum.exercises
    assert (exercise.text, exercise.chapter) == ("Add.", "")
    assert exercise.extra == {"text (other)": "old", "Unit": "cm"}
    with pytest.raises(InputError, match="not answer"):
        read_one(table, columns={"answer": "Unit"})


def test_the_preview_shows_a_table_that_cannot_be_read_yet():
    files = [("a.csv", b"Unit,Question,Prompt\n1,Add.,Sum.\n2,Take.,Less.\n")]
    (table,) = preview(files, rows=1).tables
    assert (table.headers, table.roles) == (("Unit", "Question", "Prompt"), {"chapter": "Unit"})
    assert (table.rows, table.row_count) == ((("1", "Add.", "Sum."),), 2)
    assert "more than one column" in table.problem
    assert not preview(files, {"text": "Prompt"}).tables[0].problem


def test_the_preview_reads_only_the_top_of_a_long_table():
    (table,) = preview([("a.csv", b"text\n" + b"Add.\n" * 2000 + b'"Unclosed')]).tables
    assert (table.row_count, table.is_longer) == (1000, True)


def test_sheets_supply_chapters_and_those_without_exercises_are_reported():
    def finish(book):
        book["Old"].sheet_state = "hidden"
        book["Ratios"].merge_cells("A2:A3")

    sheets = {
        "Read me": [["Fill in one sheet a unit."]],
        "Ratios": [["Question", "Level"], ["Scale it.", "easy"], [None, "hard"]],
        "Angles": [["level", "Lesson", "Prompt"], ["hard", "Turns", "Measure it."]],
        "Old": [["text"], ["Dropped."]],
    }
    curriculum = read_one(workbook(sheets, finish), "a.xlsx")
    assert outline(curriculum) == [("Ratios", ""), ("Angles", "Turns")]
    assert curriculum.extra_columns == ("Level",)
    assert "“Read me”" in notes(curriculum)
    assert "“Old”: it is hidden" in notes(curriculum)


def read_back(curriculum, as_excel=False):
    table = curriculum_table(curriculum, lambda position: ["sum", "ratio"])
    if as_excel:
        return read_one(to_excel(table), "a.xlsx")
    stream = io.StringIO()
    write_csv(table, stream)
    return read_one(stream.getvalue())


cells = st.text("ax01.,;\"'=+-@½ \n$\\()", max_size=12).map(str.strip)
labels = cells.map(lambda cell: " ".join(cell.split()))
prose = cells.map(lambda cell: normalize(cell).strip())
exercises = st.builds(
    Exercise,
    text=prose.filter(bool),
    id=labels,
    instruction=prose,
    chapter=st.sampled_from(["", "1", "-2"]),
    section=st.sampled_from(["", "1.10", "NA"]),
    kind=st.sampled_from(["", "Warm-up", *KINDS]),
    skills=st.lists(labels.filter(lambda skill: skill and ";" not in skill), max_size=2).map(tuple),
    extra=st.dictionaries(st.sampled_from(["Unit", "Question", "=level"]), cells.filter(bool)),
)


@given(st.lists(exercises, min_size=1, max_size=6), st.booleans())
def test_an_export_reads_back_equal(drawn, as_excel):
    curriculum = with_distinct_ids(Curriculum("bank", tuple(drawn)))
    again = read_back(curriculum, as_excel)
    assert again.exercises == curriculum.exercises
    assert not again.notes


def test_the_sample_reads_back_equal():
    sample = read(SAMPLE)
    assert sample.name == "Grade 7 sample (model-written)"
    assert len({each.chapter for each in sample.exercises}) == 17
    assert read_back(sample).exercises == sample.exercises


@pytest.mark.parametrize("source", ["openstax-prealgebra", "banks", "labelled/statistics.csv"])
def test_real_books_read_back_equal(shared_data, source):
    curriculum = read(shared_data / source)
    assert read_back(curriculum).exercises == curriculum.exercises


def test_a_cell_that_says_text_is_not_taken_for_the_header():
    with pytest.raises(InputError, match="“Nr”, “Aufgabe”, “Art”"):
        read_one("Nr,Aufgabe,Art\n1,Add 2 and 3.,text\n2,Halve 4.,picture\n")


def test_lines_above_the_header_are_reported():
    found = read_one("Unit,4\nQuestion,Skill/KC\nHalve 4.,halving\n")
    assert found.exercises[0].skills == ("halving",)
    assert "above the header in bank.csv, line 1." in notes(found)


def test_a_legend_and_an_answer_key_add_no_exercises():
    sheets = {
        "Solutions": [["Question"], ["Is 3 a solution of 2x = 6?"]],
        "Legend": [["Column", "Meaning"], ["Question", "its text"], ["Unit", "its chapter"]],
        "Answer Key": [["Question", "Answer"], ["Is 3 a solution of 2x = 6?", "yes"]],
    }
    found = read_one(workbook(sheets), "bank.xlsx")
    assert texts(found) == ["Is 3 a solution of 2x = 6?"]
    assert "“Legend”" in notes(found)
    assert "“Answer Key”" in notes(found)


def test_a_formula_with_no_stored_value_reads_as_typed():
    found = read_one(workbook({"S": [["text"], ["=3+x<4"], ["Halve 4."]]}), "bank.xlsx")
    assert texts(found) == ["=3+x<4", "Halve 4."]


def test_sheets_named_as_lessons_are_the_sections_of_a_unit_column():
    sheets = {f"Lesson {n}": [["Unit", "Question"], [4, f"Halve {n}."]] for n in (1, 2)}
    found = read_one(workbook(sheets), "bank.xlsx")
    assert outline(found) == [("4", "Lesson 1"), ("4", "Lesson 2")]


def test_choosing_the_column_of_a_list_with_no_header_keeps_its_first_exercise():
    found = read_one("Halve 4.\nHalve 6.\n", columns={"text": "Halve 4."})
    assert texts(found) == ["Halve 4.", "Halve 6."]
