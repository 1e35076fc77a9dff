"""Pieces of LaTeX as a person would type them, shared by the MathML and Word converters."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

_SYMBOL_NAMES = """
    × times · cdot ⋅ cdot ∙ cdot • cdot ÷ div ± pm ∓ mp ∘ circ ≠ ne ≤ le ≥ ge ⩽ le ⩾ ge ≈ approx
    ≡ equiv ≅ cong ∼ sim ≃ simeq ∝ propto ≪ ll ≫ gg ∞ infty … ldots ⋯ cdots ⋮ vdots ⋱ ddots
    ∠ angle ∡ measuredangle △ triangle □ square ◻ square ☐ square ⊥ perp ∥ parallel ✓ checkmark
    ∈ in ∉ notin ⊂ subset ⊆ subseteq ⊃ supset ⊇ supseteq ∪ cup ∩ cap ∅ emptyset ∖ setminus
    ∀ forall ∃ exists ¬ neg ∧ wedge ∨ vee ∴ therefore → to ← leftarrow ↔ leftrightarrow
    ⇒ Rightarrow ⇐ Leftarrow ⇔ Leftrightarrow ↦ mapsto ∑ sum ∏ prod ∫ int ∬ iint ∭ iiint ∮ oint
    ⋃ bigcup ⋂ bigcap ∂ partial ∇ nabla ℓ ell ⟨ langle ⟩ rangle 〈 langle 〉 rangle ⌊ lfloor
    ⌋ rfloor ⌈ lceil ⌉ rceil α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta
    θ theta ι iota κ kappa λ lambda μ mu µ mu ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ varphi
    ϕ phi χ chi ψ psi ω omega Γ Gamma Δ Delta ∆ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi
    Ψ Psi Ω Omega \\ backslash ~ sim
"""
_SYMBOLS = (
    {symbol: f"\\{name}" for symbol, name in re.findall(r"(\S) (\w+)", _SYMBOL_NAMES)}
    | {symbol: f"\\{symbol}" for symbol in "$%&#_{}"}
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("\u2061\u2062\u2063\u2064\u200b\ufeff", "")
    | dict.fromkeys("°º˚", r"^{\circ}")
    | dict(zip("′’″‴∣∗∶⁄∕", ("'", "'", "''", "'''", "|", "*", ":", "/", "/"), strict=True))
    | {"‖": r"\|", "^": r"\wedge", "\u2329": r"\langle", "\u232a": r"\rangle"}
    | {"²": "^2", "³": "^3", "ⅆ": "d", "ⅇ": "e", "ⅈ": "i", "ℎ": "h"}
    | {symbol: rf"\mathbb{{{name}}}" for symbol, name in zip("ℝℕℤℚℂ", "RNZQC", strict=True)}
)
_FUNCTIONS = re.compile(
    r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan|cot)h|(?:sec|csc)h?|cot|log|ln|exp|lim|max|min|det|gcd"
)
_ACCENTS = (
    dict.fromkeys("¯‾_-–—−―\u0304\u0305\u0332", "overline")
    | dict.fromkeys("^ˆ\u0302", "hat")
    | dict.fromkeys("~˜\u0303", "tilde")
    | dict.fromkeys("→⇀\u20d7\u20d1", "vec")
    | dict.fromkeys("↔\u20e1", "overleftrightarrow")
    | dict.fromkeys("˙.\u0307", "dot")
    | dict.fromkeys("¨\u0308", "ddot")
    | dict.fromkeys("⏞︷⏟︸", "overbrace")
)
_MATRICES = {"()": "pmatrix", "[]": "bmatrix", "||": "vmatrix", "{": "cases"}
_TAKES_LIMITS = re.compile(r"\\(?:lim|max|min|sum|prod|i+nt|oint|bigcup|bigcap|\w+brace\{.*\})")
_SCRIPT_AT_END = re.compile(r"[_^](?:\w|\{.*\})$|'$")
_COMMAND_AT_END = re.compile(r"\\[A-Za-z]+$")
_TABLE = re.compile(r"\\begin\{array\}\{\w*\}((?:(?!\\begin).)*)\\end\{array\}")
_BLANK = re.compile(r"(?:\\_){2,}")
_ALGEBRA = re.compile(r"[−–]\d*[a-z]|[−–]?\d+[xyz]")
_TALL = re.compile(r"\\(?:frac|begin|sum|int)")


def join(pieces: Iterable[str]) -> str:
    r"""Pieces side by side, with a space only where one is needed, as in `\pi r`."""
    joined: list[str] = []
    for piece in filter(None, pieces):
        if joined and piece[0].isalpha() and _COMMAND_AT_END.search(joined[-1][-20:]):
            joined.append(" ")
        joined.append(piece)
    return "".join(joined)


@lru_cache(maxsize=4096)
def symbols(characters: str) -> str:
    """Characters that stand in a formula, or the name of a function."""
    characters = "".join(characters.split())
    if is_function(characters):
        is_built_in = characters not in ("sech", "csch")
        return f"\\{characters}" if is_built_in else command("operatorname", characters)
    written = join(_SYMBOLS.get(plain, plain) for plain in map(_unstyled, characters))
    return _BLANK.sub(r"\\underline{\\quad}", written)


def signs(typed: str) -> str:
    """Typed characters, among which a space counts only where it parts two numbers."""
    return r"\ ".join(map(symbols, re.split(r"(?<=\d)\s+(?=\d)", typed)))


def is_function(name: str) -> bool:
    return bool(_FUNCTIONS.fullmatch(name))


def _unstyled(character: str) -> str:
    return unicodedata.normalize("NFKC", character) if character >= "𝐀" else character


def words(text: str) -> str:
    r"""Upright text. Books also set signs and numbers as text: those need no `\text`."""
    text = re.sub(r"\s+", " ", text.replace("\u200b", ""))
    core = text.strip()
    if not re.search("[A-Za-z]", core):
        return signs(core)
    if _ALGEBRA.fullmatch(core) or (is_function(core) and core != "min"):
        return symbols(core)
    pieces = re.split(r"(_+|[$%&#{}\\^~°])", text)
    return join(
        symbols(piece) if is_special % 2 else rf"\text{{{piece}}}" if piece.strip() else ""
        for is_special, piece in enumerate(pieces)
    )


def scripts(base: str, below: str = "", above: str = "") -> str:
    """A base with its index and exponent, as they look: editors often take `-2` or `)` as base."""
    if not base or _SCRIPT_AT_END.search(base if below else base.replace("_", "")):
        base = f"{{{base}}}"
    if below:
        base += f"_{_argument(below)}"
    if above == r"^{\circ}" or set(above) == {"'"}:
        return base + above
    return f"{base}^{_argument(above)}" if above else base


def _argument(script: str) -> str:
    return script if len(script) == 1 and script.isalnum() else f"{{{script}}}"


def accent(base: str, mark: str, *, below: bool = False) -> str | None:
    """The base with a bar, hat or brace, or None if the mark is no accent."""
    name = _ACCENTS.get(mark[0]) if len(set(mark)) == 1 else None
    if name is None or (below and name not in ("overline", "overbrace")):
        return None
    if name == "vec" and len(base) > 1 and base.isalpha():
        name = "overrightarrow"
    return command(name.replace("over", "under") if below else name, base or r"\quad")


def stacked(base: str, below: str = "", above: str = "") -> str:
    """A base with something right under or over it."""
    if _TAKES_LIMITS.fullmatch(base):
        return scripts(base, below, above)
    if below:
        base = command("underset", below, base)
    return command("overset", above, base) if above else base


def command(name: str, *arguments: str) -> str:
    return f"\\{name}" + "".join(f"{{{argument}}}" for argument in arguments)


def root(radicand: str, index: str = "") -> str:
    return command(f"sqrt[{index}]" if index else "sqrt", radicand)


def fenced(opener: str, body: str, closer: str) -> str:
    """The body in brackets, which grow only if it is tall. Either bracket may be missing."""
    if (cells := _TABLE.fullmatch(body)) and (name := _MATRICES.get(opener + closer)):
        return rf"\begin{{{name}}}{cells[1]}\end{{{name}}}"
    left, right = symbols(opener), symbols(closer)
    if _TALL.search(body) and (left or right):
        return join((r"\left", left or ".", body, r"\right", right or "."))
    return join((left, body, right))


def table(rows: Iterable[Sequence[str]], align: str = "l") -> str:
    """Rows and columns, without those that hold nothing and only make room."""
    filled = [row for row in rows if any(row)]
    used = sorted({column for row in filled for column, cell in enumerate(row) if cell})
    lines = [" & ".join(row[column] for column in used if column < len(row)) for row in filled]
    if len(lines) <= 1 and len(used) <= 1:
        return "".join(lines)
    # After a row break, a bracket would be read as the row's height.
    body = r" \\ ".join(f"{{}}{line}" if line.startswith("[") else line for line in lines)
    return rf"\begin{{array}}{{{align * len(used)}}}{body}\end{{array}}"
