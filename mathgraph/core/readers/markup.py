r"""The HTML of a learning platform's question as plain text, with formulas in `\( \)`."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import unquote

from lxml import etree

from mathgraph.core.formulas import spans
from mathgraph.core.formulas.delimiters import delimited, normalize
from mathgraph.core.formulas.mathml import local_name, to_latex
from mathgraph.core.readers import layout
from mathgraph.core.readers.xml import MAX_DEPTH, Element

BLANK = "____"

_BLOCKS = {
    *("p", "div", "tr", "br", "hr", "li", "dt", "dd", "pre", "blockquote", "caption", "figure"),
    *("figcaption", "section", "center", "h1", "h2", "h3", "h4", "h5", "h6"),
}
_UNSEEN = {"style", "head", "title", "noscript", "button", "svg", "iframe", "audio", "video"}
# Authors type “a<b” into HTML, where a parser would take the rest of the formula for a tag.
_LESS_THAN = re.compile(
    r"""<(?! ! | /?[A-Za-z][\w:-]*+\s*+/?> | [A-Za-z][\w:-]*+\s++[\w:-]++\s*+=\s*+["']
    | (?:img|table|t[dhr]|div|span|font|input|[ou]l|video|audio|iframe|script)\s
    | p\s++(?:align|class|style|dir)= | a\s++href= )""",
    re.VERBOSE | re.IGNORECASE,
)
_WIRIS = re.compile(r"«math[\s»](?>(?!«/?math).)*+«/math»", re.DOTALL)
_WIRIS_SIGNS = str.maketrans("«»¨§`", "<>\"&'")
_FORMULA_ATTRIBUTES = ("data-equation-content", "data-latex", "data-tex", "data-mathml", "alt")
_FORMULA_ADDRESS = re.compile(r"(?:/equation_images/([^?]+)|codecogs\.com/[\w.]+\?(.+))")
_FORMULA_CLASS = re.compile(r"equation_image|texrender|latex", re.IGNORECASE)
_FILE_NAME = re.compile(r".*\.(png|jpe?g|gif|svg)", re.IGNORECASE)


class Markup:
    """Writes elements out. `special` gives the writers of a format's own elements, by name."""

    def __init__(self, special: Mapping[str, Callable[["Markup", Element], str]] = {}) -> None:
        self._special = special

    def inside(self, element: Element) -> str:
        pieces = [_spaced(element.text)]
        for child in element:
            pieces += [self.written(child), _spaced(child.tail)]
        return "".join(pieces)

    def written(self, element: Element) -> str:
        name = tag_of(element)
        if writer := self._special.get(name):
            return writer(self, element)
        if not name or name in _UNSEEN or _is_hidden(element):
            return ""
        match name:
            case "math":
                return delimited(to_latex(element))
            case "script":
                is_formula = element.get("type", "").startswith("math/tex")
                return delimited(element.text or "") if is_formula else ""
            case "img":
                return _image(element)
            case "object":
                return picture(one_line(self.inside(element)))
            case "input" | "select" | "textarea":
                return BLANK
            case "sup" | "sub":
                return layout.raised(self.inside(element), below=name == "sub")
            case "ol" | "ul":
                items = [self.written(item).strip() for item in element]
                return lettered(items) if name == "ol" else bulleted(items)
            case "tr" if len(element) > 1:
                return layout.table_lines([map(self.inside, element)])
        return f"\n{self.inside(element)}\n" if name in _BLOCKS else self.inside(element)


def tag_of(element: Element) -> str:
    return local_name(element).lower()


def from_html(source: str) -> str:
    """The text, not yet `finished`."""
    if not re.search("[<&«]", source):
        return _spaced(source)
    source = _WIRIS.sub(lambda formula: formula[0].translate(_WIRIS_SIGNS), source)
    page = f"<body>{_LESS_THAN.sub('&lt;', source)}".encode(errors="replace")
    # Without `huge_tree`, the parser drops what follows a picture of over 10 MB.
    root = etree.fromstring(page, etree.HTMLParser(encoding="utf-8", huge_tree=True))
    for deepest in root.iterfind("/".join("*" * MAX_DEPTH)):
        etree.strip_tags(deepest, "*")
    return Markup().written(root)


def finished(text: str) -> str:
    """Formulas in one notation, and no empty lines or runs of spaces."""
    text = "".join(
        delimited(re.sub(r"_{3,}", r"\\underline{\\quad}", one_line(span.source)))
        if span.is_formula
        else span.source
        for span in spans.split(layout.tidy(re.sub(r"\n\s*\n", "\n", text.replace("\u200b", ""))))
    )
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def lettered(items: Iterable[str]) -> str:
    """Parts or choices, each on its line."""
    kept = [item.strip() for item in items if item.strip()]
    lines = (
        f"({layout.list_label(number, 'alpha')}) {item}\n" for number, item in enumerate(kept, 1)
    )
    return "\n" + "".join(lines)


def bulleted(items: Iterable[str]) -> str:
    return "\n" + "".join(f"• {item.strip()}\n" for item in items if item.strip())


def blank_with(choices: Iterable[str]) -> str:
    """A drop-down list within a sentence."""
    listed = " / ".join(filter(None, map(one_line, choices)))
    return f"{BLANK} ({listed})" if listed else BLANK


def picture(description: str) -> str:
    """Editors fill in a missing description with the file's name, which says nothing."""
    return f" {layout.picture('' if _FILE_NAME.fullmatch(description) else description)} "


def _spaced(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")


def _is_hidden(element: Element) -> bool:
    """Also the drawn copy that MathJax and KaTeX put beside a formula's source."""
    classes = element.get("class", "").split()
    is_copy = not {"MathJax_Preview", "katex-html", "hidden-readable"}.isdisjoint(classes)
    return is_copy or "display:none" in element.get("style", "").replace(" ", "")


def _image(image: Element) -> str:
    """An equation's picture carries its LaTeX or MathML in one attribute or another."""
    for attribute in (*_FORMULA_ATTRIBUTES, *map(str, image.keys())):
        value = image.get(attribute, "").strip()
        if value.startswith(("&lt;", "%3C")):
            value = html.unescape(value) if value[0] == "&" else unquote(value)
        if re.match(r"[<«](\w+:)?math[\s>»]", value):
            return from_html(value)
        if value.startswith("LaTeX:"):
            return delimited(value.removeprefix("LaTeX:"))
        if value and re.search("equation-content|latex|-tex$", attribute):
            return delimited(normalize(value))
    description = one_line(image.get("alt") or image.get("title") or "")
    if address := _FORMULA_ADDRESS.search(image.get("src", "")):
        return delimited(unquote(unquote(address[1] or address[2])))
    is_bare_tex = "$" not in description and re.match(
        r"[^a-z\\]*[a-z]?[^a-z\\]*\\[a-z]", description
    )
    if description and (_FORMULA_CLASS.search(image.get("class", "")) or is_bare_tex):
        return delimited(normalize(description))
    return picture(description)
