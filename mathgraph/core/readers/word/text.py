"""The body of a Word document as lines of text, as it looks with all changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from mathgraph.core.formulas.mathml import local_name
from mathgraph.core.formulas.omml import is_on, setting
from mathgraph.core.readers.layout import table_lines, tidy
from mathgraph.core.readers.word.runs import UNSEEN, inline_text, text_boxes
from mathgraph.core.readers.word.styles import Styles, indent_of, whole_number
from mathgraph.core.readers.xml import Element

_MARKER = re.compile(
    r"""(?: (?: _{2,}+ | [*★☐□]{1,3} ) \s* )?  # A blank or box for the answer, or a star.
        (?: (?i:problem|question|exercise|task|q|no\.) \s* \#? (?:\d{1,3}\.)* (?P<named>\d{1,4})
              (?: \s*[.:)–—-](?!\d) | \s*$ | (?=\s+[A-Z(\[\\]) )
          | \( (?P<bracketed>\d{1,3}) \) (?=\s|$) (?!\s*[-+−×÷*/=(]\s)
          | \# (?P<hashed>\d{1,4}) [.:)]? (?=\s|$)
          | (?P<outer>(?:\d{1,3}\.)*) (?P<plain>\d{1,4}) \*? (?:\.\)|[.)]) (?![\d.,])
          | (?P<lettered>\d{1,3}) (?= (?: a[.)] | \(a\) ) \s+[^\s+=] )
        ) \s*""",
    re.VERBOSE,
)
_NUMBER_OF_PART = re.compile(r"^\d{1,3}(?=(?:[b-h][.)]|\([b-h]\))\s+[^\s+=])")
_NEXT_COLUMN = re.compile(r"(?<!\s)(?:\s{3,}+|\s?\t\s?)(?=\(?\d{1,3}[.)]\s)")
_NUMBER_HEADER = re.compile(r"(?i)#|no\.?|number|item|q|question|problem|exercise")


@dataclass(frozen=True)
class Line:
    """A paragraph or a table. `label` is its list label, automatic or typed, if it has one.

    `rank` says how a numbered line nests: “Problem 1” is 0, “1.” is 1, and deeper levels follow.
    """

    text: str
    label: str = ""
    number: int | None = None
    rank: int = 1
    indent: int = 0
    heading: int | None = None
    is_bold: bool = False
    is_listed: bool = False
    is_table: bool = False

    @property
    def labelled(self) -> str:
        return f"{self.label} {self.text}".strip()


def lines(parent: Element, styles: Styles) -> Iterator[Line]:
    for child in parent:
        match name := local_name(child):
            case "p":
                yield from _paragraph(child, styles)
                for box in text_boxes(child):
                    yield from lines(box, styles)
            case "tbl":
                yield from _table(child, styles)
            case "oMath" | "oMathPara":
                yield Line(tidy(inline_text(child)), is_listed=True)
            case "sdt" if "Contents" in (setting(child, "sdtPr/docPartObj/docPartGallery") or ""):
                pass
            case _ if name not in UNSEEN:
                yield from lines(child, styles)


def _paragraph(paragraph: Element, styles: Styles) -> Iterator[Line]:
    text = inline_text(paragraph)
    is_deleted = any(
        setting(paragraph, f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom")
    )
    is_contents = (styles.inherited(paragraph, "name") or "").lower().startswith("toc ")
    if is_contents or (is_deleted and not text.strip()):
        return
    place = styles.count(paragraph)
    runs = [run for run in paragraph.iterfind("{*}r") if (run.findtext("{*}t") or "").strip()]
    indents = (indent_of(each) for each in styles.lineage(paragraph))
    line = Line(
        "",
        indent=whole_number(indent_of(paragraph))
        or (place.indent if place else whole_number(next(filter(None, indents), None))),
        heading=styles.heading_level(paragraph),
        is_bold=(bool(runs) and all(is_on(run, "rPr/b") for run in runs))
        or any(is_on(style, "rPr/b") for style in styles.lineage(paragraph)),
        is_listed=place is not None,
    )
    if place and place.label:
        numbers = (
            re.findall(r"\d+", place.label) if not re.search(r"\d\W*[a-z]", place.label) else []
        )
        yield replace(
            line,
            text=tidy(text),
            label=place.label,
            number=whole_number(numbers[-1]) if numbers else None,
            rank=0 if (found := _MARKER.match(place.label)) and found["named"] else place.depth + 1,
        )
    elif line.heading is not None:
        yield _typed(line, " ".join(tidy(text).split()))
    else:
        for row in text.split("\n"):
            # Short problems are often typed side by side.
            for piece in _NEXT_COLUMN.split(row.strip()) if _MARKER.match(row.strip()) else [row]:
                if shown := tidy(piece):
                    yield _typed(line, shown)


def _typed(line: Line, text: str) -> Line:
    if not (marker := _MARKER.match(text)):
        return replace(line, text=_NUMBER_OF_PART.sub("", text))
    return replace(
        line,
        text=text[marker.end() :],
        label=marker[0].strip("_ "),
        number=int(marker[marker.lastgroup or 0]),
        rank=0 if marker["named"] else 1 + line.is_listed + (marker["outer"] or "").count("."),
    )


def _within(parent: Element, name: str) -> Iterator[Element]:
    """Rows and cells may be wrapped in content controls."""
    for child in parent:
        if local_name(child) == name:
            yield child
        else:
            yield from _within(child, name)


def _table(table: Element, styles: Styles) -> Iterator[Line]:
    """A table of data is one block. A table that only lays out problems is read cell by cell."""
    rows = [
        [list(lines(cell, styles)) for cell in _within(row, "tc")]
        for row in _within(table, "tr")
        if setting(row, "trPr/del") is None
    ]
    texts = [[" ".join(line.labelled for line in cell) for cell in row] for row in rows]
    inner = [line for row in rows for cell in row for line in cell]
    if numbered := _numbered_rows(texts):
        yield from numbered
    elif any(line.number is not None or line.heading is not None for line in inner):
        yield from (replace(line, indent=0) for line in inner)
    elif text := table_lines(texts).strip():
        yield Line(text, is_table=True)


def _numbered_rows(rows: list[list[str]]) -> list[Line]:
    """The problems of a table with columns such as “No.”, “Question” and “Answer”."""
    has_header = bool(rows and rows[0] and _NUMBER_HEADER.fullmatch(rows[0][0]))
    body = [row for row in rows[has_header:] if any(row)]
    if not all(len(row) > 1 and re.fullmatch(r"\d{1,4}[.)]?", row[0]) for row in body):
        return []
    if any(_MARKER.match(cell) for row in body for cell in row[1:]):
        return []
    asks = has_header and re.match(r"(?i)question|problem|exercise|task", "".join(rows[0][1:2]))
    if not (asks or all(len(row[1].split()) >= 5 for row in body)):
        return []
    headers = rows[0] if has_header else []
    found = []
    for row in body:
        found.append(Line(row[1], row[0], int(row[0].rstrip(".)"))))
        others = zip_longest(headers[2:], row[2:], fillvalue="")
        found += [
            Line(f"{name}: {cell}".lstrip(": "), is_listed=True) for name, cell in others if cell
        ]
    return found
