"""What Word works out as it shows a paragraph: inherited formatting and automatic numbers."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mathgraph.core.formulas.omml import setting
from mathgraph.core.readers.layout import list_label
from mathgraph.core.readers.xml import Element

_MAX_INHERITANCE = 20


class ListPlace(NamedTuple):
    """A paragraph's automatic label, such as “3.” or “•”, and its depth in its list."""

    label: str
    depth: int
    indent: int


def whole_number(text: str | None, default: int = 0) -> int:
    return int(text) if text and re.fullmatch(r"-?\d{1,9}", text) else default


def indent_of(element: Element | None) -> str | None:
    return setting(element, "pPr/ind", "left") or setting(element, "pPr/ind", "start")


def _by_id(root: Element | None, tag: str, key: str) -> dict[str | None, Element]:
    found = () if root is None else root.iterfind(f"{{*}}{tag}")
    return {setting(each, "", key): each for each in found}


def _first(values: Iterable[str | None]) -> str | None:
    return next((value for value in values if value is not None), None)


class Styles:
    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self._styles = _by_id(styles, "style", "styleId")
        self._lists = _by_id(numbering, "num", "numId")
        self._definitions = _by_id(numbering, "abstractNum", "abstractNumId")
        self._counters: dict[str | None, dict[int, int]] = {}
        self._started: set[tuple[str, int]] = set()

    def lineage(self, paragraph: Element) -> Iterator[Element]:
        """The paragraph, then its style, then the styles that this is based on."""
        yield paragraph
        style = self._styles.get(setting(paragraph, "pPr/pStyle"))
        for _ in range(_MAX_INHERITANCE):
            if style is None:
                return
            yield style
            style = self._styles.get(setting(style, "basedOn"))

    def inherited(self, paragraph: Element, path: str) -> str | None:
        return _first(setting(each, path) for each in self.lineage(paragraph))

    def heading_level(self, paragraph: Element) -> int | None:
        """0 for the title. Built-in styles keep their English name in every language."""
        for each in self.lineage(paragraph):
            if level := setting(each, "pPr/outlineLvl"):
                return whole_number(level) + 1 if level != "9" else None
            name = setting(each, "name") or setting(each, "pPr/pStyle") or ""
            if found := re.fullmatch(r"title|heading ?([1-9])", name.lower()):
                return whole_number(found[1])
        return None

    def count(self, paragraph: Element) -> ListPlace | None:
        """The paragraph's place in its list. Call it once for each, in reading order."""
        list_id = self.inherited(paragraph, "pPr/numPr/numId")
        if list_id is None or list_id not in self._lists:
            return None
        definition_id = self._definition_id(list_id)
        overrides = _by_id(self._lists[list_id], "lvlOverride", "ilvl")
        levels = _by_id(self._definitions.get(definition_id), "lvl", "ilvl") | {
            depth: level for depth, each in overrides.items() for level in each.iterfind("{*}lvl")
        }
        style = setting(paragraph, "pPr/pStyle")
        tied = (key for key, level in levels.items() if style and setting(level, "pStyle") == style)
        depth = whole_number(self.inherited(paragraph, "pPr/numPr/ilvl") or _first(tied))
        level = levels.get(str(depth))
        indent = whole_number(indent_of(level))
        pattern = setting(level, "lvlText") or ""
        if setting(level, "numFmt") in ("bullet", "none"):
            return ListPlace("•" if pattern.strip() else "", depth, indent)

        # Lists that share a definition count on from each other, unless one restarts.
        counters = self._counters.setdefault(definition_id, {})
        restart = setting(overrides.get(str(depth)), "startOverride")
        if restart and (list_id, depth) not in self._started:
            counters[depth] = whole_number(restart, 1)
        else:
            counters[depth] = counters.get(depth, whole_number(setting(level, "start"), 1) - 1) + 1
        self._started.add((list_id, depth))
        for deeper in [each for each in counters if each > depth]:
            del counters[deeper]

        def counter(found: re.Match[str]) -> str:
            shown = int(found[1]) - 1
            number_format = setting(levels.get(str(shown)), "numFmt") or ""
            return list_label(counters.get(shown, 1), number_format)

        return ListPlace(re.sub(r"%(\d)", counter, pattern[:50]).strip(), depth, indent)

    def _definition_id(self, list_id: str) -> str | None:
        """A definition may only point at a list style, which names the real one."""
        own = setting(self._lists[list_id], "abstractNumId")
        style = self._styles.get(setting(self._definitions.get(own), "numStyleLink"))
        return setting(self._lists.get(setting(style, "pPr/numPr/numId")), "abstractNumId") or own
