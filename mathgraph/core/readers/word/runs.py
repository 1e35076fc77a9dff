"""What a paragraph of a Word document shows: its characters, equations and pictures."""

import re
from collections.abc import Iterator

from mathgraph.core.formulas import omml
from mathgraph.core.formulas.mathml import local_name
from mathgraph.core.formulas.omml import is_on, setting
from mathgraph.core.formulas.prose import in_sentence
from mathgraph.core.readers.layout import picture, raised
from mathgraph.core.readers.xml import Element

OLD_EQUATION = "[Equation]"
UNSEEN = {"del", "moveFrom", "Fallback", "instrText", "txbxContent", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# The Symbol font's own codes for the signs that worksheets use.
_SYMBOL_FONT = dict(
    zip(
        b"\x2d\x44\x61\x62\x70\x71\xa3\xa5\xae\xb0\xb1\xb3\xb4\xb7\xb8\xb9\xbb\xd0\xd6\xd7\x40\x5e",
        "−Δαβπθ≤∞→°±≥×•÷≠≈∠√⋅≅⊥",
        strict=True,
    )
)


def inline_text(element: Element) -> str:
    match name := local_name(element):
        case "t":
            return "".join(map(_character, (element.text or "").replace("\n", " ")))
        case "r":
            return _run(element)
        case "sym":
            code = setting(element, "", "char") or ""
            is_known = setting(element, "", "font") == "Symbol" and re.fullmatch(
                "(?i)[0-9a-f]{4}", code
            )
            return _character(chr(0xF000 + int(code[2:], 16))) if is_known else " "
        case "oMath":
            return in_sentence(omml.to_latex(element))
        case "oMathPara":
            return "\n".join(("", *map(inline_text, element), ""))
        case "drawing" | "pict" | "object":
            return _picture(element)
    if name in UNSEEN or name.endswith("Pr"):
        return ""
    return _CHARACTERS.get(name) or "".join(map(inline_text, element))


def _character(character: str) -> str:
    code = ord(character) - 0xF000
    return (
        _SYMBOL_FONT.get(code, chr(code) if 32 <= code < 64 else " ")
        if 0 <= code < 256
        else character
    )


def _run(run: Element) -> str:
    text = "".join(map(inline_text, run))
    if run.find("{*}rPr") is None:
        return text
    if is_on(run, "rPr/vanish"):
        return ""
    if text.isspace() and text != " " and setting(run, "rPr/u") not in (None, "none"):
        return " ___ "
    position = setting(run, "rPr/vertAlign")
    return raised(text, below=position == "subscript") if "script" in (position or "") else text


def _picture(element: Element) -> str:
    """A shape with no description is only decoration or the frame of a text box."""
    described = [
        each.get("descr") or each.get("alt") or each.get("title") or ""
        for each in element.iter("{*}docPr", "{*}shape")
    ]
    if described and described[0].strip():
        return f" {picture(described[0])} "
    if any("Equation" in each.get("ProgID", "") for each in element.iter("{*}OLEObject")):
        return f" {OLD_EQUATION} "
    is_image = next(element.iter("{*}blip", "{*}imagedata", "{*}chart"), None) is not None
    return f" {picture('')} " if is_image and not list(text_boxes(element)) else ""


def text_boxes(element: Element) -> Iterator[Element]:
    """Word saves each box twice, the second time as a fallback for old versions."""
    for child in element:
        if local_name(child) == "txbxContent":
            yield child
        elif len(child) and local_name(child) not in UNSEEN:
            yield from text_boxes(child)
