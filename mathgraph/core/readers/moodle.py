"""Moodle XML: the text of each question, placed by its category."""

import html
import re
from collections import Counter
from collections.abc import Sequence

from mathgraph.core import limits
from mathgraph.core.curriculum import Curriculum, Exercise
from mathgraph.core.messages import first_few
from mathgraph.core.readers import placeholders
from mathgraph.core.readers.filetypes import stem_of
from mathgraph.core.readers.markup import Markup, bulleted, finished, from_html, one_line, picture
from mathgraph.core.readers.names import outline_of, without_shared_top
from mathgraph.core.readers.xml import Element, parse_xml

_NOT_QUESTIONS = ("description", "random", "randomsamatch")
_CHOICES = ("multichoice", "multichoiceset", "calculatedmulti", "oumultiresponse", "ordering")
_CONTEXT = re.compile(r"\$\w+\$|top|Default for .*|")
_CODE = re.compile(r"(?=.*\d)\S{1,40}")
_TEX_TAG = re.compile(r"[<\[](/?)tex(?: alt=[^<>]*)?[>\]]")
_MARKDOWN_PICTURE = re.compile(r"!\[([^][]*)\]\([^()]*\)")


def read_quiz(quiz: Element, name: str) -> Curriculum:
    category: tuple[str, ...] = ()
    found: list[tuple[Element, tuple[str, ...], str]] = []
    skipped: dict[str, list[str]] = {}
    questions = quiz.findall("question")
    limits.check_exercises(len(questions), name)
    for question in questions:
        if question.get("type") == "category":
            category = _category(question)
            continue
        label = f"“{title}”" if (title := _title(question)) else f"line {question.sourceline}"
        if question.get("type") in _NOT_QUESTIONS:
            skipped.setdefault("descriptions and random picks, which ask nothing", []).append(label)
        elif text := _text(question):
            found.append((question, category, text))
        else:
            skipped.setdefault("questions with no text", []).append(label)
    paths = without_shared_top([category for _, category, _ in found])
    titles = Counter(_title(question) for question, _, _ in found)
    return Curriculum(
        stem_of(name),
        tuple(
            _exercise(question, text, path, is_title_unique=titles[_title(question)] == 1)
            for (question, _, text), path in zip(found, paths, strict=True)
        ),
        notes=tuple(
            f"Skipped in {name}: {reason} ({first_few(labels)})."
            for reason, labels in skipped.items()
        ),
    )


def category_in(data: bytes, name: str) -> tuple[str, ...]:
    """The category that a file declares, or ()."""
    question = parse_xml(data, name).find("question[@type='category']")
    return () if question is None else _category(question)


def _category(question: Element) -> tuple[str, ...]:
    """A slash within a name is written twice."""
    path = question.findtext("category/text") or question.findtext("category") or ""
    names = [
        one_line(html.unescape(name.replace("\0", "/")))
        for name in path.replace("//", "\0").split("/")
    ]
    own = tuple(name for name in names if not _CONTEXT.fullmatch(name))
    return own or tuple(name for name in names if name.startswith("Default for "))


def _title(question: Element) -> str:
    return one_line(question.findtext("name/text") or "")


def _exercise(
    question: Element, text: str, path: Sequence[str], *, is_title_unique: bool
) -> Exercise:
    title = _title(question)
    chapter, section = outline_of(path)
    tags = (one_line(tag.text or "") for tag in question.iterfind("tags/tag/text"))
    extra = {
        "title": title,
        "question type": question.get("type", ""),
        "choices": "; ".join(_choices(question)),
        "tags": ";".join(tags),
    }
    # Many banks have no id numbers, and name their questions by a code instead.
    code = title if is_title_unique and _CODE.fullmatch(title) else ""
    return Exercise(
        text,
        id=one_line(question.findtext("idnumber") or "") or code,
        chapter=chapter,
        section=section,
        extra={column: value for column, value in extra.items() if value},
    )


def _text(question: Element) -> str:
    parts = [
        *(_field(part, question) for part in question.iterfind("questiontext")),
        *(_field(part, question) for part in question.iterfind("answers/subqtext")),
        bulleted(_field(part, question) for part in question.iterfind("subquestion")),
        bulleted(_field(part, question) for part in question.iterfind("row/optiontext")),
    ]
    return placeholders.with_symbols(finished("\n".join(parts)), question)


def _choices(question: Element) -> list[str]:
    """Sorted, since their order often tells the answer."""
    paths = ["subquestion/answer", "selectoption", "dragbox"]
    if question.get("type") in _CHOICES:
        paths.append("answer")
    choices = (
        one_line(placeholders.with_symbols(finished(_field(choice, question)), question))
        for path in paths
        for choice in question.iterfind(path)
    )
    return sorted(set(filter(None, choices)))


def _delimiter(tag: re.Match[str]) -> str:
    return r"\)" if tag[1] else r"\("


def _field(field: Element, question: Element) -> str:
    text = field.find("text")
    if text is None:
        return ""
    if len(text):  # Markup that was written by hand, with no CDATA around it.
        return placeholders.with_blanks(Markup().inside(text), question)
    source = placeholders.with_blanks(_TEX_TAG.sub(_delimiter, text.text or ""), question)
    style = field.get("format", "html")
    if style == "plain_text":
        return source
    if style == "markdown":
        source = _MARKDOWN_PICTURE.sub(lambda found: picture(found[1]), source)
        source = re.sub(r"\\\\([][()])", r"\\\1", source)
    if style != "html":
        source = re.sub(r"(<[^<>]*+>)|\n", lambda found: found[1] or "<br>", source)
    return from_html(source)
