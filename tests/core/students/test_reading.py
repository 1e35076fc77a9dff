import contextlib
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from mathgraph.core.curriculum import Curriculum, Exercise
from mathgraph.core.errors import InputError
from mathgraph.core.students.answers import pack, unpack
from mathgraph.core.students.reading import read_answers


def curriculum(*ids):
    return Curriculum("Book", tuple(Exercise(f"Add {each}.", id=each) for each in ids))


BOOK = curriculum("q1", "q2", "q3")


def read(text, book=BOOK):
    return read_answers(text.replace("|", "\n").encode(), "class.csv", book)


def told(answers, book=BOOK):
    """Each student's answers, as “q1+ q2-”."""
    marks = [[] for _ in range(answers.student_count)]
    for student, at, right in zip(answers.student, answers.exercise, answers.correct, strict=True):
        marks[student].append(book.exercises[at].id + "-+"[int(right)])
    return sorted(map(" ".join, marks))


def refusal(text, book=BOOK):
    with pytest.raises(InputError) as caught:
        read(text, book)
    assert "zed" not in str(caught.value).lower()
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "student,exercise,correct|a,q1,1|b,q1,0|a,q2,0|b,q2,",
        "Year 7||Student ID;Item;Score|a;Q1;TRUE|B ;q1;False|a;q2;0,0|b;q2;n/a|Total;;1",
        "Outcome,User,Question,Question ID|Correct,a,Add,q1|INCORRECT,b,Add,q1|no,a,Add,q2",
        "student,exercise,correct|a,q1,1|a,q2,0|student,exercise,correct|b,q1,0",
        "student,q1,q2|a,1,0|b,0,",
        "q2,q1|0,1|,0",
        "Autumn test|Name,Class,q1,q2,Total|Max,7B,1,0,1|Min,7B,0,-,0|Average,,0.5,0,0.5",
        "Last,First,q1,q2|X,Al,1,0|X,Al,0,|Total,,1,0",
        "exercise,a,b,Total|q1,1,0,1|q2,0,,0",
        "student,a,b|q1,1,0|q2,0,",
        "Question,Points,Mark,b|q1,1,1,0|q2,1,0,",
        "student,q1,q2|Points possible,4,5|a,4,4|b,3,",
        "Name,ID,q2,q1|Al,1,Incorrect.,1.00E+00|Al,2,.,½",
        "student,q1,q2|a,100%,3/4|b,0.5,",
    ],
)
def test_every_layout_gives_the_same_answers(text):
    answers = read(text)
    assert told(answers) == ["q1+ q2-", "q1-"]
    assert answers.intake.unmatched == 0


def test_numeric_ids_are_not_confused_with_scores_or_students():
    book = curriculum(*map(str, range(1, 9)))
    rows = "|".join(f"{student},1,0" for student in range(1, 7))
    assert told(read(f"student,3,4|{rows}", book), book) == ["3+ 4-"] * 6
    assert "not shown" in refusal(f"student,zed1,zed2|{rows}", book)


def test_only_a_log_has_an_order():
    assert read("student,exercise,correct|a,q1,1").ordered
    assert not read("student,q1|a,1").ordered


def test_points_are_measured_against_the_best_score_and_that_is_said():
    answers = read("student,q1,q2|a,3,1|b,2,0")
    assert told(answers) == ["q1+ q2+", "q1- q2-"]
    assert "best score" in answers.intake.notes[0]
    assert "partial credit" in answers.intake.notes[1]


def test_a_stray_code_does_not_turn_right_answers_wrong():
    rows = "|".join(f"zed{number},1" for number in range(30))
    assert "line 32, column 2" in refusal(f"student,q1|{rows}|zed,99")


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("10", "9"),
        ("1700000000001", "1700000000000"),
        ("2024-03-01T09:30:00Z", "2024-03-01T10:00:00+01:00"),
        ("2024-03-01 10:00:00.5 PST", "2024-03-01 10:00:00.25 PST"),
        ("01/03/2024", "13/02/2024"),
        ("3/1/24 1:05 PM", "3/1/24 11:00 AM"),
        ("1.2.2024 8:00", "2.1.2024 9:00"),
        ("10/1/2024 9:00", "9/30/2024 9:00"),
        ("1 April 2024", "Mar 5 2024"),
        ("10:00", "9:59"),
    ],
)
def test_times_give_the_order(later, earlier):
    answers = read(f"student,exercise,correct,time|a,q1,1,{later}|a,q2,0,{earlier}")
    assert told(answers) == ["q2- q1+"]


def test_a_row_without_a_time_follows_the_one_before():
    rows = "a,q1,1,5|b,q3,1,|a,q2,1,|b,q1,0,1|a,q3,0,2"
    assert told(read(f"student,exercise,correct,time|{rows}")) == ["q3+ q1-", "q3- q1+ q2+"]


def test_a_date_and_a_time_of_day_are_read_together():
    text = "student,exercise,correct,date,time|a,q1,1,2024-01-02,8:00|a,q2,0,2024-01-01,9:00"
    assert told(read(text)) == ["q2- q1+"]


def test_ambiguous_dates_are_settled_by_the_rows_or_refused():
    text = "student,exercise,correct,time|a,q1,1,01/02/2024|a,q2,0,02/01/2024"
    assert told(read(text)) == ["q1+ q2-"]
    assert "day or the month" in read(text).intake.notes[0]
    assert "day or the month" in refusal(f"{text}|a,q3,0,01/01/2024")


def test_a_transaction_export_counts_first_attempts():
    rows = [
        "Anon Student Id,Level (Unit),Problem Name,Problem View,Step Name,Outcome,KC (A),KC (A)",
        "a,1,q1,1,x,STUDY,add,",
        "a,1,q1,1,x,HINT,add,carry",
        "a,1,q1,1,x,CORRECT,add,carry",
        "a,1,q1,1,y,CORRECT,add~~check,",
        "a,1,q1,2,x,INCORRECT,,",
        "a,2,q1,1,x,CORRECT,add,",
    ]
    answers = read("|".join(rows).replace(",", "\t"))
    assert told(answers) == ["q1- q1+ q1- q1+"]
    carried = answers.carried["A"]
    skills = [carried.sets[each] for each in carried.set_of]
    assert skills == [["add", "carry"], ["add", "check"], [], ["add"]]


def test_a_student_step_export():
    rows = [
        "Row,Anon Student Id,Problem Name,Step Name,First Transaction Time,First Attempt,"
        "Corrects,KC (Default),Opportunity (Default),KC (Empty)",
        "1,a,q2,x,2024-01-01 10:05:00,hint,1,add~~carry,2~~1,",
        "2,a,q1,x,2024-01-01 10:00:00,correct,1,add,1,",
        "3,a,q3,x,2024-01-01 10:09:00,unknown,0,add,3,",
    ]
    answers = read("|".join(rows).replace(",", "\t"))
    assert told(answers) == ["q1+ q2-"]
    assert list(answers.carried) == ["Default"]


def test_a_workbooks_sheets_are_read_together_and_never_named():
    def workbook(last_score):
        book, stream = Workbook(), io.BytesIO()
        book.active.append(["Read me"])
        for name, row in (("7A", ["a", 1, False]), ("Zed", ["b", last_score, None])):
            sheet = book.create_sheet(name)
            sheet.append(["Student", "q1", "q2"])
            sheet.append(row)
        book.save(stream)
        return stream.getvalue()

    assert told(read_answers(workbook(0), "class.xlsx", BOOK)) == ["q1+ q2-", "q1-"]
    with pytest.raises(InputError, match="sheet “#3”, row 2, column 2"):
        read_answers(workbook("good"), "class.xlsx", BOOK)


def test_unmatched_rows_are_counted_and_listed_without_students():
    intake = read("student,exercise,correct|zed,q1,1|zed,old,1|b,old,0|q2,zed,1").intake
    assert (intake.matched, intake.unmatched, intake.unmatched_ids) == (1, 3, {"old": 2})
    assert read("student,q1,old,Comment|a,1,0,Zed helped").intake.unmatched_ids == {"old": 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,exercise,correct|zed,p7,1", "Ids in the file: p7. Ids in the curriculum: q1, q2"),
        ("student,Item1,Item2|zed,1,0", "Ids in the file: Item1, Item2"),
        ("student,zed1,zed2|p7,1,0", "not shown"),
        ("student,zed|p7,1|p8,0|p9,0", "not shown"),
        ("student,Q8 Zed,Q9|p7,1,0", "Ids in the file: Q9."),
        ("id,zed|p7,1|p8,0|p9,0", "not shown"),
        ("exercise,zed1,zed2|p7,1,0", "found no answers"),
        ("exercise,correct,time|q1,1,9:00|q2,0,9:05", "under the headings “student”"),
        ("Question,Points|q1,1|q2,1", "found no answers"),
        ("exercise,student,correct|zed,q1,1", "wrong way round"),
        ("zed1,q1,1|zed2,q1,0|zed3,q1,1", "looks like a log"),
        ("student,exercise,correct|a,q1,zed", "line 2, column 3: this is not a score"),
        ("item,zed|q1,1|q2,zed", "line 3, column 2: this is not a score"),
        ("student,exercise,correct,time|a,q1,1,zed", "line 2, column 4: this is not a time"),
        ("student,exercise,correct|,q1,1", "has no student"),
        ("student,exercise,correct|zed,q1,0,5", "line 2, column 4: this cell has no heading"),
        ("student,exercise,correct", "no answers"),
        ("student,q1|zed,", "no answer"),
    ],
)
def test_refusals_name_the_cause_and_no_student(text, cause):
    assert cause in refusal(text)


@given(
    st.sampled_from(["student", "Name", "ID", "email", "exercise", "Item", ""]),
    st.lists(st.sampled_from(["Zed", "q4711001", "4711", "ex4711", "Task 1 Zed"]), min_size=1),
    st.integers(1, 40),
    st.booleans(),
)
def test_a_gradebook_of_another_book_shows_no_student(corner, students, exercises, is_turned):
    rows = [[corner, *students], *([f"p{at}", *"1" * len(students)] for at in range(exercises))]
    text = "|".join(map(",".join, zip(*rows, strict=True) if is_turned else rows))
    assert "4711" not in refusal(text)


def test_a_students_number_that_equals_an_id_gives_no_other_away():
    intake = read("student,7,4711,4712|p1,1,0,1", curriculum("7", "8")).intake
    assert (intake.unmatched, intake.unmatched_ids) == (2, {})
    assert "4711" not in repr(intake)


def test_what_is_stored_depends_on_neither_names_nor_the_class_list():
    first = pack(read("student,q1,q2|Abe,1,0|Zed,0,0|Mia,1,1"), BOOK)
    assert first == pack(read("student,q1,q2|3,1,1|2,0,0|1,1,0"), BOOK)


def test_stored_answers_follow_their_exercises():
    text = "student,exercise,correct,KC (A)|a,q1,1,x|a,q3,0,y|b,q1,1,x"
    data, ids = pack(read(text), BOOK)
    assert ids == ("q1", "q3")
    draft = curriculum("new", "other")
    answers = unpack(data, ("q1", "new"), draft)
    assert told(answers, draft) == ["new-"]
    assert answers.carried["A"].sets[answers.carried["A"].set_of[0]] == ["y"]
    assert "2 answers" in answers.intake.notes[0]


CELLS = st.sampled_from(["student", "exercise", "correct", "time", "q1", "q2", "1", "0", "", "x"])


@given(
    st.sampled_from(["", "student,exercise,correct,time|", "student,q1,q2,x|", "item,a,b,c|"]),
    st.lists(st.lists(CELLS, min_size=1, max_size=4).map(",".join), max_size=5),
)
def test_any_table_is_read_or_refused(header, rows):
    with contextlib.suppress(InputError):
        assert len(read(header + "|".join(rows))) > 0
