"""The symbols of a formula, spelled one way whether it was typed or written in LaTeX."""

import re
import unicodedata

_TRIGONOMETRY = "sin cos tan sec csc cot arcsin arccos arctan sinh cosh tanh"
_OTHER_FUNCTIONS = "log ln exp lim det min max gcd lcm sum prod int"
FUNCTIONS = frozenset(_TRIGONOMETRY.split() + _OTHER_FUNCTIONS.split())
MOST_TOKENS = 400

_GREEK = "alpha beta gamma delta epsilon theta lambda mu rho sigma tau phi chi omega"
_SPELLINGS = {
    "-": "− – — ‐",
    "*": r"× · ⋅ ∙ • ∗ \times \cdot \ast \bullet",
    "/": "⁄ ∕",
    "^": "**",
    ":": "∶",
    "(": r"⟨ \langle",
    ")": r"⟩ \rangle",
    "÷": r"\div",
    "±": r"∓ \pm \mp +-",
    "≤": r"<= ⩽ \le \leq \leqslant",
    "≥": r">= ⩾ \ge \geq \geqslant",
    "<": r"\lt",
    ">": r"\gt",
    "≠": r"!= \ne \neq",
    "≈": r"\approx",
    "~": r"∼ \sim",
    "→": r"-> \to \rightarrow",
    "∘": r"\circ",
    "°": r"º \degree",
    "∪": r"\cup",
    "∩": r"\cap",
    "∠": r"\angle",
    "∞": r"\infty",
    "π": r"\pi pi",
    "'": r"′ ’ \prime",
    "%": r"\%",
    "$": r"\$ £ € ¥ \pounds",
    "|": r"∣ \| \vert \lvert \rvert \mid",
    "…": r"... ⋯ \ldots \cdots \dots",
    "□": r"☐ ? \square \Box",
    r"\frac": r"\dfrac \tfrac \cfrac",
    r"\sqrt": "√ sqrt",
    r"\overline": r"\bar \dot",
    "int": "∫",
    "sum": "∑",
}
_SYMBOLS = {other: symbol for symbol, others in _SPELLINGS.items() for other in others.split()}
_SYMBOLS |= {spelling: name for name in FUNCTIONS for spelling in (name, "\\" + name)}
_SYMBOLS |= {
    spelling: unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('lambda', 'lamda')}")
    for name in _GREEK.split()
    for spelling in (name, "\\" + name)
}

_LAYOUT = re.compile(
    r"\\(?:left|right)\s*\.|\\(?:[hv]space|phantom|color)\*?\{[^{}]*\}|\\[,;:! ]|[\u2061-\u2064]"
    r"|\\(?:left|right|[bB]igg?[lr]?|displaystyle|textstyle|limits|q?quad|hline|math[a-z]+"
    r"|text[a-z]*|mbox|operatorname|boldsymbol)(?![a-zA-Z])|(?<=\\begin\{array\})\{[^{}]*\}"
)
_UPRIGHT = re.compile(r"\\(?:text[a-z]*|mathrm|mbox|operatorname)\s*\{~?([^{}]*)\}")
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿˣ]+")
_SUBSCRIPTS = re.compile("[₀-₉ₙ]+")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_DEGREES = re.compile(r"\^\s*(?:\\circ|\{\s*(?:\\circ|°|∘)\s*\})")
_TEMPERATURE_SCALE = re.compile(r"° *[CF]\b")
_TOKEN = re.compile(
    r"\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d*\.\d+|\d+|\\(?:begin|end)\{[a-zA-Z*]+\}|\\[a-zA-Z]+"
    r"|\\.|[a-zA-Z]+|_{2,}|\*\*|<=|>=|!=|->|\.\.\.|\S"
)
_NAME_IN_LETTERS = re.compile(
    "|".join(sorted(FUNCTIONS - {"int", "sum", "min", "max"} | {"sqrt"}, key=len, reverse=True))
    + "|."
)
_SHORT_WORD = re.compile(
    "and|or|i[fsnt]|of|for|the|to|on|a[nst]|per|are|let|b[ey]|not|day|[cmk]m|kg|ft|mph|lb|oz"
)
_BRACED_NAME = re.compile(rf"\{{\s*(\\?(?:{'|'.join(sorted(FUNCTIONS))}))\s*\}}")


def is_number(token: str) -> bool:
    return token[-1:].isdecimal()


def is_word(token: str) -> bool:
    """Prose that stands inside a formula."""
    return len(token) > 1 and token.isalpha() and token not in FUNCTIONS


def tokenize(source: str) -> list[str]:
    """Numbers lose their thousands separators, and short runs of letters become variables."""
    if not source.isascii():
        source = _SUPERSCRIPTS.sub(r"^{\g<0>}", source)
        source = _SUBSCRIPTS.sub(r"_{\g<0>}", source)
        source = unicodedata.normalize("NFKC", _VULGAR_FRACTION.sub(r" \g<0>", source))
    if "\\" in source or "°" in source:
        source = _UPRIGHT.sub(r" \1 ", source.replace("\\\\", " ; "))
        source = _DEGREES.sub("°", _LAYOUT.sub(" ", source))
        source = _TEMPERATURE_SCALE.sub("°", source)
        source = source.replace("{,}", ",").replace(r"\_", "_")
    if "{" in source:
        source = _BRACED_NAME.sub(r" \1 ", source)
    tokens: list[str] = []
    for token in _TOKEN.findall(source)[:MOST_TOKENS]:
        if token in _SYMBOLS:
            tokens.append(_SYMBOLS[token])
        elif len(token) == 1:
            tokens.append(token)
        elif token.isalpha():
            parts = _NAME_IN_LETTERS.findall(token)
            if len(parts) > 3 or _SHORT_WORD.fullmatch(token):
                tokens.append(token)
            else:
                tokens += [_SYMBOLS.get(part, part) for part in parts]
        else:
            tokens.append("□" if token.startswith("__") else token.replace(",", ""))
    return tokens
