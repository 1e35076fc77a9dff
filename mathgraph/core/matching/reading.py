"""An exercise as a row of words and formulas, wherever and however the formulas were written."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from mathgraph.core.formulas.tokens import FUNCTIONS, is_number, is_word, tokenize

LONGEST_TEXT = 6_000

WORD, FORMULA, STOP = "word", "formula", "stop"

_CHUNK = re.compile(
    r"""
      (?P<word> [a-zA-Z]{2,} (?:['’][a-z]+)? (?=[.,;:?!]*(?:\s|$)) | [\u0400-\u1fff\u2e80-\ud7ff]+ )
    | \\\( (?P<formula> .*? ) \\\)
    | (?P<stop> [.?!\n] ) (?!\d)
    | [,;:]
    | (?P<other> (?:(?!\\\()\S)* (?!\\\()[^\s.,;:?] | \S )
    """,
    re.DOTALL | re.VERBOSE,
)
_IN_PROSE = re.compile(r"([^\W\d_]+)|[$£€]?\d+(?:[.,]\d+)*%?")
# Each is replaced by as many characters, so that every piece keeps its place. The patterns
# open with a character and look back afterwards, which scans several times faster.
_RESPELLINGS = (
    (re.compile(r"x(?<=\d x)(?= \d)"), "×"),
    (re.compile(r":(?<=\d :)(?= \d)"), "∶"),
    (re.compile(r"[A-E](?<!\S.)[.:](?= )(?<![a-z] ..)"), "  "),
)
_PART_LABEL = re.compile(r"\(?[a-hA-H]\)|[ⓐ-ⓩ]")
_BINARY = frozenset("+-*/÷:=<>≤≥≠≈~±^∘∪∩→")
_SIGNS_OF_A_FORMULA = _BINARY | {"□", "|", "%", "$", "π", "θ", "∠", r"\sqrt"}
_LOOKS_LIKE_PROSE = re.compile(
    r"\W*(?:\d+(?:st|nd|rd|th)|\w+-[a-zA-Z]{2,}(?:-\w+)*|[a-zA-Z]{3,}(?:[-/]\w+)*|[a-zA-Z]{2})\W*"
)
_OPENERS, _CLOSERS = ("(", "[", "{", r"\{"), (")", "]", "}", r"\}")


class Piece(NamedTuple):
    """A word, a formula (as its tokens, with spaces between them) or the end of a sentence."""

    kind: str
    text: str
    start: int
    end: int


def read(text: str) -> list[Piece]:
    pieces: list[Piece] = []
    text = text[:LONGEST_TEXT]
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    for chunk in _CHUNK.finditer(text):
        word, formula, stop, other = chunk.groups()
        start, end = chunk.span()
        if end - start <= 2 and _ends_formula(chunk[0], pieces):
            _add_formula(pieces, tokenize(chunk[0]), start, end)
        elif word:
            pieces.append(Piece(WORD, word, start, end))
        elif stop:
            pieces.append(Piece(STOP, stop, start, end))
        elif formula:
            tokens = tokenize(formula)
            if not all(is_word(token) or token in "{}" for token in tokens):
                _add_formula(pieces, tokens, start, end)
            pieces += [Piece(WORD, token, start, end) for token in tokens if is_word(token)]
        elif other and (typed := _typed_formula(other)):
            _add_formula(pieces, list(typed), start, end)
        elif other and not _PART_LABEL.fullmatch(other):
            pieces += _prose(other, start)
    return pieces


def sentences(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Each sentence keeps its closing mark."""
    found: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.kind != STOP or found[-1]:
            found[-1].append(piece)
            if piece.kind == STOP:
                found.append([])
    return found if found[-1] else found[:-1]


@lru_cache(maxsize=4096)
def _typed_formula(chunk: str) -> tuple[str, ...]:
    tokens = tokenize(chunk)
    if chunk in ("a", "A", "I") or _PART_LABEL.fullmatch(chunk) or any(map(is_word, tokens)):
        return ()
    if _LOOKS_LIKE_PROSE.fullmatch(chunk):
        return ()
    has_symbol = any(is_number(token) or token in _SIGNS_OF_A_FORMULA for token in tokens)
    is_call = len(tokens) > 3 and tokens[0].isalpha() and "(" in tokens[1:4]
    is_letter = len(tokens) == 1 and tokens[0].isalpha()
    return tuple(tokens) if has_symbol or is_call or is_letter else ()


def _prose(chunk: str, offset: int) -> Iterator[Piece]:
    for found in _IN_PROSE.finditer(chunk):
        kind, text = (WORD, found[0]) if found[1] else (FORMULA, " ".join(tokenize(found[0])))
        yield Piece(kind, text, offset + found.start(), offset + found.end())


def _add_formula(pieces: list[Piece], tokens: list[str], start: int, end: int) -> None:
    """Typed formulas have spaces in them, and converted ones come in parts: join them again."""
    text = " ".join(tokens)
    if pieces and start - pieces[-1].end <= 2:
        last = pieces[-1]
        if last.kind == FORMULA and (glue := _glue(last.text.split(), tokens)):
            text, start = last.text + glue + text, pieces.pop().start
        elif last.kind == WORD and _starts_formula(last.text, tokens):
            text, start = " ".join([*tokenize(last.text), text]), pieces.pop().start
    pieces.append(Piece(FORMULA, text, start, end))


def _starts_formula(word: str, tokens: list[str]) -> bool:
    is_function = word in FUNCTIONS and word not in ("sum", "min", "max", "sec")
    return is_function or (_continues(tokens) and _could_be_variables(word))


def _ends_formula(chunk: str, pieces: list[Piece]) -> bool:
    is_open = bool(pieces) and pieces[-1].text[-1] in _BINARY and len(pieces[-1].text) > 1
    return is_open and _could_be_variables(chunk)


def _could_be_variables(word: str) -> bool:
    return len(word) <= 2 and word.isascii() and word.isalpha() and not is_word(tokenize(word)[0])


def _continues(tokens: list[str]) -> bool:
    return tokens[0] in _BINARY and (tokens[0] != "-" or len(tokens) == 1)


def _glue(before: list[str], after: list[str]) -> str:
    if before[-1] in _BINARY or before[-1] in FUNCTIONS or _continues(after):
        return " "
    if before == ["$"] or after == ["%"] or after == ["°"]:
        return " "
    if sum(map(before.count, _OPENERS)) > sum(map(before.count, _CLOSERS)):
        return " " if before[-1] in _OPENERS or after[0] in _CLOSERS else " , "
    is_fraction = after[1:2] == ["/"] and after[0].isdecimal()
    return " " if is_fraction and before[-1].isdecimal() and before[-2:-1] != ["/"] else ""
