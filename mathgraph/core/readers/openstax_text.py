"""CNXML, the markup of OpenStax books, as plain text with formulas."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from mathgraph.core.formulas.mathml import local_name, to_latex
from mathgraph.core.formulas.prose import in_sentence
from mathgraph.core.readers.layout import list_label, picture, raised, table_lines, tidy
from mathgraph.core.readers.xml import Element

_LEFT_OUT = {"solution", "commentary", "footnote", "label", "exercise"}
_BLOCKS = {
    *("para", "title", "caption", "equation", "figure", "subfigure", "note", "problem"),
    *("section", "quote", "preformat"),
}
_NAMED_TARGETS = {"table", "figure", "example", "equation", "note", "exercise", "section"}
_OWN_LABEL = re.compile(r"[ⓐ-ⓩ]|\(?\w[.)]\s")
# Many fonts lack circled letters.
_PLAIN = {ord("ⓐ") + place: f"({letter})" for place, letter in enumerate(ascii_lowercase)} | {
    0x200B: ""
}


def classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def _is_run_in_title(emphasis: Element) -> bool:
    """Bold words that open a paragraph, before the first sentence."""
    return (
        emphasis.get("effect", "bold") == "bold"
        and bool(re.match(r"[A-Z][a-z]", emphasis.text or ""))
        and bool(re.match(r"\s+[A-Z]", emphasis.tail or ""))
        and _opens_paragraph(emphasis)
    )


def _opens_paragraph(element: Element) -> bool:
    return not element.xpath("preceding-sibling::node()[normalize-space()]")


class ModuleText:
    """Renders the elements of one module, whose links point at each other."""

    def __init__(self, document: Element) -> None:
        self._targets = {
            element.get("id"): local_name(element)
            for name in _NAMED_TARGETS
            for element in document.iter(f"{{*}}{name}")
        }

    def of(self, elements: Iterable[Element]) -> str:
        return tidy("\n".join(map(self._render, elements)).translate(_PLAIN))

    def _render(self, element: Element) -> str:
        match name := local_name(element):
            case "math":
                return in_sentence(to_latex(element))
            case "media":
                return f"\n{picture(element.get('alt', ''))}\n"
            case "newline":
                return "\n"
            case "space":
                return " "
            case "span" if "token" in classes(element):
                return f" {self._inside(element)} "
            case "emphasis" if _is_run_in_title(element):
                return f"{self._inside(element)}\n"
            case "sup" | "sub":
                return raised(self._inside(element), below=name == "sub")
            case "link":
                return self._inside(element).strip() or self._reference(element)
            case "list":
                return self._list(element)
            case "tgroup":
                rows = element.xpath("*/*[local-name()='row']")
                return table_lines(map(self._inside, row) for row in rows)  # type: ignore[arg-type,union-attr]
        if name in _LEFT_OUT:
            return ""
        return f"\n{self._inside(element)}\n" if name in _BLOCKS else self._inside(element)

    def _inside(self, element: Element) -> str:
        pieces = [(element.text or "").replace("\n", " ")]
        for child in element:
            pieces += [self._render(child), (child.tail or "").replace("\n", " ")]
        return "".join(pieces)

    def _reference(self, link: Element) -> str:
        """The publisher fills an empty link with a number, as in “Table 2.3”."""
        if "os-embed" in classes(link):
            return f"[Online: {link.get('url', '').rpartition('/')[2]}]"
        if link.get("url"):
            return link.get("url", "")
        is_here = link.get("document") is None
        target = self._targets.get(link.get("target-id")) if is_here else None
        return f"{'The' if _opens_paragraph(link) else 'the'} {target or 'text'}"

    def _list(self, element: Element) -> str:
        items = [self._inside(item).strip() for item in element.iterfind("{*}item")]
        style = element.get("list-type", "bulleted")
        if style == "enumerated":
            start = element.get("start-value", "")
            first = int(start) if start.isdecimal() and len(start) < 5 else 1
            numbering = element.get("number-style", "arabic")
            items = [
                item if _OWN_LABEL.match(item) else f"{list_label(number, numbering)}. {item}"
                for number, item in enumerate(items, first)
            ]
        elif style == "bulleted":
            items = [item if _OWN_LABEL.match(item) else f"• {item}" for item in items]
        title = self.of(element.iterfind("{*}title"))
        if element.get("display") == "inline":
            return f" {title} {'; '.join(items)} "
        return "\n".join(("", title, *items, ""))
