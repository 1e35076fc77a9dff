"""The exercises of one OpenStax module, each with its kind and its shared instruction."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, islice

from lxml.etree import tostring

from mathgraph.core.curriculum import Exercise
from mathgraph.core.formulas.mathml import local_name
from mathgraph.core.readers.instructions import SharedLine, announces_exercises, may_announce
from mathgraph.core.readers.openstax_text import ModuleText, classes
from mathgraph.core.readers.xml import Element

_KIND_OF_CLASS = {
    **dict.fromkeys(("try", "checkpoint", "your-turn"), "try-it"),
    **dict.fromkeys(("review-exercises", "chapter-review"), "review"),
    **dict.fromkeys(("practice-test", "chapter-test"), "test"),
    "be-prepared": "readiness",
}
_QUIZ_ADVICE = re.compile(r"\s*If you missed (?:this|the) problem.*")
_STORY_IN_PROBLEM = re.compile(r"Use [^.\n]* the next \w+ exercises")
_EXHIBITS = {"media", "figure", "table"}


@dataclass
class _Scope:
    """Data given for several exercises (`story`) outlast a further line among them (`task`)."""

    story: SharedLine
    task: SharedLine

    def start(self, line: str, *, is_example: bool) -> None:
        shared = SharedLine.of(line)
        if shared.remaining or (is_example and not self.story.text):
            self.story = SharedLine(line, shared.remaining or sys.maxsize)
            self.task = SharedLine()
        else:
            self.task = shared

    def take(self, exercise: str, *, is_mixed: bool) -> str:
        lines = self.story.take(exercise), self.task.take(exercise, is_mixed=is_mixed)
        if self.story.remaining == 0:
            self.task = SharedLine()
        return "\n".join(filter(None, lines))


class Module:
    def __init__(self, document: Element) -> None:
        self._document = document
        self._text = ModuleText(document)
        self._containers = {
            ancestor for each in document.iter("{*}exercise") for ancestor in each.iterancestors()
        }
        self.title = " ".join(self._text.of(document.iterfind("{*}title")).split())

    @property
    def is_introduction(self) -> bool:
        return "introduction" in classes(self._document) or self.title == "Introduction"

    def glossary(self) -> list[str]:
        terms = self._document.iterfind(".//{*}definition/{*}term")
        return [text for term in terms if (text := self._text.of([term]))]

    def exercises(self) -> Iterator[Exercise]:
        return self._within(self._document, "exercise", "", is_set=False)

    def _within(
        self, parent: Element, kind: str, inherited: str, *, is_set: bool
    ) -> Iterator[Exercise]:
        """`is_set` tells an exercise set or box, where all prose is instruction, from a lesson."""
        scope = _Scope(SharedLine(), SharedLine.of(inherited))
        for before, child in self._runs(parent):
            lead = self._after_last_heading(before)
            if len(lead) < len(before):
                scope = _Scope(SharedLine(), SharedLine())
            if not is_set:
                lead = list(dropwhile(lambda each: not self._announces(each), lead))
            line = "" if kind == "readiness" else self._text.of(lead)
            name = local_name(child)
            if name != "exercise":
                is_part = name in ("section", "example", "note")
                yield from self._within(
                    child,
                    _kind(child) or kind,
                    line if not is_part or (is_set and announces_exercises(line)) else "",
                    is_set=is_set or name in ("example", "note") or bool(classes(child)),
                )
                continue
            text = _QUIZ_ADVICE.sub("", self._text.of(child)).strip()
            if scope.task.text and all(local_name(each) in _EXHIBITS for each in lead):
                text = f"{line}\n{text}".strip()
            elif line:
                scope.start(line, is_example=kind == "example")
            story, _, question = text.rpartition("\n")
            if _STORY_IN_PROBLEM.match(story) and SharedLine.of(story).remaining:
                scope.start(story, is_example=False)
                text = question
            instruction = scope.take(text, is_mixed=kind == "test")
            yield Exercise(text or "[No text]", child.get("id", ""), instruction, kind=kind)
            if child in self._containers:
                yield from self._within(child, kind, "", is_set=False)

    def _runs(self, parent: Element) -> Iterator[tuple[list[Element], Element]]:
        """Each child that is or holds an exercise, with what stands between it and the last."""
        before: list[Element] = []
        for child in parent:
            if child in self._containers or local_name(child) == "exercise":
                yield before, child
                before = []
            elif local_name(child) not in ("title", "label", "metadata"):
                before.append(child)

    def _is_heading(self, element: Element) -> bool:
        """Exercise sets name each objective in a paragraph that is all bold, or all title."""
        if local_name(element) == "section":
            return True
        if local_name(element) != "para" or not len(element) or (element.text or "").strip():
            return False
        is_bold = all(
            local_name(child) in ("emphasis", "title", "newline", "math")
            and child.get("effect", "bold") == "bold"
            and not (child.tail or "").strip()
            for child in element
        )
        if not is_bold or local_name(element[0]) == "math":
            return False
        text = self._text.of([element])
        following = islice(element.itersiblings("{*}para", "{*}exercise"), 1)
        return not text.endswith((".", ":", "?")) or any(map(self._announces, following))

    def _announces(self, element: Element) -> bool:
        raw = tostring(element, method="text", encoding="unicode", with_tail=False)
        return may_announce(raw) and announces_exercises(self._text.of([element]))

    def _after_last_heading(self, elements: list[Element]) -> list[Element]:
        """Once exercises are announced, a bold line only labels the data that are given."""
        start = 0
        for place, element in enumerate(elements):
            if local_name(element) != "section" and self._announces(element):
                break
            if self._is_heading(element):
                start = place + 1
        return elements[start:]


def _kind(element: Element) -> str:
    if local_name(element) == "example":
        return "example"
    return next((_KIND_OF_CLASS[name] for name in classes(element) if name in _KIND_OF_CLASS), "")
