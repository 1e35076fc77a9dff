r"""Every way of marking a formula becomes `\( \)`, while “costs $5 and $7” stays money."""

import re

from lxml import html

from mathgraph.core.formulas.mathml import to_latex

# No body may hold its own opener, so text full of unclosed openers is still read in one pass.
# The first lookahead only saves time.
_MARKED = re.compile(
    r"""(?=[\\$<]) (?:
      \\\( (?P<inline>  (?> [^\\] | \\[^()] )*+ ) \\\)
    | \\\[ (?P<display> (?> [^\\] | \\[^][] )*+ ) \\\]
    | \$\$ (?P<double>  (?> [^\\$] | \\. | \$(?=\d) )*+ ) \$\$
    | (?P<mathml> <(?P<tag>(?:\w{1,9}:)?math)[\s>] (?> (?!</?(?P=tag)[\s>]). )*+ </(?P=tag)\s*> )
    | (?P<escaped> (?<!\\) \\\$ (?=\d) )
    | (?<!\\) \$ (?= (?P<single> (?> [^\\$] | \\[^()] )++ ) \$ )
    )""",
    re.DOTALL | re.VERBOSE,
)
_MAX_PASSES = 10
_NESTED_DELIMITER = re.compile(r"(\\\\)(\))?|\\[()]")
_MAX_MATHML_DEPTH = 100
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_AMOUNT = re.compile(r"\s*[-−]?\.?\d")
_TEX = re.compile(r"\\[A-Za-z]|\^|_[{\w](?<!__)")
_WORD = re.compile(
    r"(?<![\w\\])(?!(?:sin|cos|tan|sec|csc|cot|log|exp|lim|mod|max|min)\b)"
    r"(?:[A-Za-z][a-z]{0,9}[aeiou][a-z]+|[aeiou][a-z]{2,}|[a-z]{2,}[aeiou]|or|to|is|of|in|on|at|for)\b"
)


def normalize(text: str) -> str:
    r"""Put each formula in `\( \)`, drop empty ones, and leave all else as typed.

    >>> print(normalize("Pens cost $5 and $7. Find $x$."))
    Pens cost $5 and $7. Find \(x\).
    """
    # Dropping a formula can bring two delimiters together. The result must read back unchanged.
    for _ in range(_MAX_PASSES):
        text, before = _rewrite(text), text
        if text == before:
            break
    return text


def delimited(latex: str) -> str:
    r"""One formula in `\( \)`, or nothing if it is empty."""
    body = _NESTED_DELIMITER.sub(lambda found: " ".join(filter(None, found.groups())), latex)
    # A space or row break at the end shows nothing, and would escape the closing delimiter.
    body = body.strip()
    if body.endswith("\\"):
        body = re.sub(r"^[\s\\]+", "", body[::-1])[::-1]
    return rf"\({body}\)" if body else ""


def _rewrite(text: str) -> str:
    pieces, position = [], 0
    while found := _MARKED.search(text, position):
        pieces.append(text[position : found.start()])
        position = found.end()
        if found["mathml"]:
            pieces.append(_from_mathml(found["mathml"]))
        elif found["escaped"]:
            pieces.append("$")
        elif not found["single"]:
            pieces.append(delimited(found["inline"] or found["display"] or found["double"] or ""))
        elif _is_formula(text, found.start(), end := found.end("single") + 1):
            pieces.append(delimited(found["single"]))
            position = end
        else:
            pieces.append("$")
    return "".join(pieces) + text[position:]


def _from_mathml(markup: str) -> str:
    # The HTML parser knows `&times;`, and needs no declaration for a prefix such as `m:`.
    element = html.fragment_fromstring(_UNPRINTABLE.sub(" ", markup), create_parent="math")
    if element.xpath("boolean(." + "/*" * _MAX_MATHML_DEPTH + ")"):
        return markup
    if len(element) == 1 and not len(element[0]):
        return delimited(element.text_content())  # Wikis put TeX in <math>.
    return delimited(to_latex(element))


def _is_formula(text: str, start: int, end: int) -> bool:
    """Whether two single dollar signs enclose a formula, and are not each a currency sign."""
    before, body, after = text[start - 1 : start], text[start + 1 : end - 1], text[end : end + 2]
    core = body.strip()
    if not core or core[0] in ")],;?" or "\n\n" in body:
        return False
    is_amount = bool(_AMOUNT.match(body))
    is_padded = body != core
    if is_amount and (after[:1].isdigit() or (body[-1].isspace() and after[:1].strip(".,;:?!) "))):
        return False
    if _TEX.search(body):
        return not (is_padded and is_amount and _WORD.search(re.sub(r"\{[^{}]*\}", "", body)))
    if _WORD.search(body) and (is_padded or is_amount or before.isdigit() or _AMOUNT.match(after)):
        return False
    if len(core) > 1 and core[-1] in "(/|" and core.count("|") != 2 and not core.startswith("|"):
        return False
    if is_padded:
        return not (after[:1].isalnum() or after[:1] in ("_", "$") or core[-1] in "+-−=,.×|")
    return not (before.isdigit() and (body[-1].isdigit() or "_" in body))
