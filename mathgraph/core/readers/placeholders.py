"""What Moodle fills in when it shows a question: answer boxes, variables and STACK's blocks."""

import re

from mathgraph.core.formulas import spans
from mathgraph.core.formulas.delimiters import delimited
from mathgraph.core.readers.markup import BLANK, picture
from mathgraph.core.readers.maxima import Variables
from mathgraph.core.readers.xml import Element

_CLOZE = re.compile(
    r"\{\d*:(?:NUMERICAL|NM|SHORTANSWER|SA|MW|MULTI|MC|MR|REGEXP|RX)[A-Z_]*:"
    r"(?>[^\\{}]|\\.|\{(?>[^{}]|\{[^{}]*+\})*+\})*+\}",
    re.DOTALL,
)
_LOOSE_CLOZE = re.compile(r"\{\d*:[A-Z_]{2,}:(?>(?!\{\d*:[A-Z])(?:[^\\}]|\\.))*+\}", re.DOTALL)
_GAPS = {
    "stack": r"\[\[\s*input:[^][]*\]\]",
    "gapselect": r"\[\[\d+\]\]",
    "ddwtos": r"\[\[\d+\]\]",
    "gapfill": r"\[[^][]*\]",
    "wordselect": r"[][]",
    "formulas": r"\{_(?:\d+|u)(?::[^{}]*)?\}",
    "multianswerwiris": r"\{#\d+\}",
}
_DRAWINGS = "jsxgraph|geogebra|iframe|parsons"
_STACK_BLOCK = re.compile(
    rf"\[\[\s*({_DRAWINGS}|comment|todo|javascript|script|style|hint)\b[^][]*+\]\]"
    r"(?>(?!\[\[\s*/?\s*\1\b).)*+\[\[\s*/\s*\1\s*\]\]",
    re.DOTALL,
)
_ATTRIBUTE = r"""(?>\s+[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'))"""
# Narrow enough to leave a list of lists, such as [[a, b]], alone.
_STACK_TAG = re.compile(
    rf"""\[\[\s*(?: (?:validation|feedback|facts):[^][]*+ | else | escape | /\s*[a-z]++
    | [a-z]++ {_ATTRIBUTE}*+ \s*/ | [a-z]++ {_ATTRIBUTE}++ )\s*\]\]""",
    re.VERBOSE,
)
_TRANSLATIONS = (
    re.compile(r"\{mlang\s+([\w,-]+)\s*\}((?>(?!\{mlang).)*+)\{mlang\s*\}", re.DOTALL),
    re.compile(
        r"\[\[lang\s+code=.([\w,-]+).\s*\]\]((?>(?!\[\[/?lang).)*+)\[\[/lang\]\]", re.DOTALL
    ),
    re.compile(
        r'<span(?=[^<>]*multilang)[^<>]*lang="([\w-]+)"[^<>]*>((?>(?!</?span).)*+)</span>',
        re.DOTALL,
    ),
)
_STACK_VALUE = re.compile(r"\{[@#]((?>(?!\{[@#]|[@#]\}).)*+)[@#]\}", re.DOTALL)
_OLD_STACK_VALUE = re.compile(r"@([^@\n]{1,100})@")
_TAKES_ARGUMENT = re.compile(r"(\\[A-Za-z]+|[]}^_])\s*$")
_WILDCARD = re.compile(r"\{=((?>[^{}]|\{\w+\})++)\}|\{([A-Za-z]\w*)\}")


def with_blanks(source: str, question: Element) -> str:
    """Answer boxes become blanks, and lose the answers that they hold."""
    kind = question.get("type", "")
    for translation in _TRANSLATIONS:
        source = _in_one_language(source, translation)
    source = _LOOSE_CLOZE.sub(BLANK, _CLOZE.sub(BLANK, source))
    if kind in _GAPS:
        source = re.sub(_GAPS[kind], "" if kind == "wordselect" else BLANK, source)
    if kind == "stack":
        source = _STACK_BLOCK.sub(lambda block: picture("") * (block[1] in _DRAWINGS), source)
        if not _STACK_VALUE.search(source):
            source = _OLD_STACK_VALUE.sub(r"{@\1@}", source)
        source = _STACK_TAG.sub("", source)
    elif kind == "formulas":
        source = re.sub(r"\{#\w+\}", "", source)  # Where a part goes; parts follow the text.
    return source


def with_symbols(text: str, question: Element) -> str:
    """Each value that Moodle would draw or compute becomes a symbol or a formula."""
    kind = question.get("type", "")
    if kind == "stack":
        variables = Variables(question.findtext("questionvariables/text") or "", text)
        pattern = _STACK_VALUE
    elif kind.startswith("calculated") or kind == "formulas":
        variables = Variables("", text)
        pattern = _WILDCARD
    else:
        return text
    declared = {each.text for each in question.iterfind("*/dataset_definition/name/text")}
    for program in ("varsrandom/text", "varsglobal/text"):
        declared.update(re.findall(r"\b(\w+)\s*=", question.findtext(program) or ""))

    def outside(value: re.Match[str]) -> str:
        return delimited(variables.latex(re.sub("[{}]", "", value[value.lastindex or 0])))

    def inside(value: re.Match[str]) -> str:
        if value.lastindex == 2 and value[2] not in declared:
            return value[0]  # The braces are LaTeX's own.
        latex = outside(value)[2:-2]
        before = value.string[max(value.start() - 20, 0) : value.start()]
        return f"{{{latex}}}" if _TAKES_ARGUMENT.search(before) else latex

    return "".join(
        delimited(pattern.sub(inside, span.source))
        if span.is_formula
        else pattern.sub(outside, span.source)
        for span in spans.split(text)
    )


def _in_one_language(source: str, translation: re.Pattern[str]) -> str:
    """English where the question has it, or else its first language."""
    codes = [code for code, _ in translation.findall(source)]
    kept = next((code for code in codes if "en" in re.split("[,_-]", code)), "".join(codes[:1]))
    return translation.sub(lambda found: found[2] if found[1] == kept else "", source)
