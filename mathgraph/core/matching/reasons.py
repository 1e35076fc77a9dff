"""Why two exercises match, in plain words, and which parts of them do."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from mathgraph.core.matching import features as kinds
from mathgraph.core.matching.evidence import Evidence, Examined, Positions, evidence
from mathgraph.core.matching.formula_features import OUTLINE, describe
from mathgraph.core.matching.operations import cue_spans
from mathgraph.core.matching.reading import FORMULA, WORD, Piece
from mathgraph.core.matching.space import reader_for
from mathgraph.core.matching.words import stem

if TYPE_CHECKING:
    from mathgraph.core.analysis import Analysis

Mark = tuple[int, int]

MOST_REASONS, MOST_NAMED = 3, 3
# A reason must account for this share of what the two texts have in common.
LEAST_SHARE = 0.14
# The link is shown when the walk gave this many times as much as the texts themselves.
WALK_LEAD = 2.0

_TRAITS_WORTH_NAMING = (
    "like terms",
    "like denominators",
    "unlike denominators",
    "complex fraction",
    "variable on both sides",
    "common factor",
    "conjugates",
    "difference of squares",
    "perfect square trinomial",
    "product with one base",
    "quotient with one base",
)


@dataclass(frozen=True)
class Explanation:
    """The weightiest reason comes first. Marks are (start, end) offsets, in order and apart.

    `link` is the position of the exercise that joins the two, where that is a reason.
    """

    reasons: list[str]
    marks_a: list[Mark]
    marks_b: list[Mark]
    link: int | None = None


class _Reason(NamedTuple):
    """`marks` takes the text to mark, and then the other."""

    words: str
    marks: Callable[[Examined, Examined], list[Mark]] = lambda side, other: []


def explain(
    analysis: "Analysis", text_a: str, text_b: str, positions: Positions | None = None
) -> Explanation:
    """`positions` are the texts' places in the book, with None for a text from outside it."""
    found = evidence(analysis, (text_a, text_b), positions or (None, None))
    weighed = [(found.of_kind(kind), give) for kind, give in _REASON_FOR.items()]
    weighed.append((found.meaning, lambda analysis, found: _Reason("Similar meaning")))
    weighed.sort(key=lambda each: -each[0])
    strong = [give for weight, give in weighed if weight > max(LEAST_SHARE * found.content, 0)]
    reasons = [give(analysis, found) for give in strong[:MOST_REASONS]]
    a, b = found.sides
    marks_a = _merged([mark for reason in reasons for mark in reason.marks(a, b)], text_a)
    marks_b = _merged([mark for reason in reasons for mark in reason.marks(b, a)], text_b)

    words = [reason.words for reason in reasons]
    link = found.link if found.walk > WALK_LEAD * found.content else None
    if a.features == b.features:
        words = ["The same exercise"]
    elif a.features.form == b.features.form:
        words = ["Same wording and form, with other numbers or letters"]
    elif link is not None:
        words.append("Both are close to a third exercise")
    return Explanation(words, marks_a, marks_b, link)


def _terms(analysis: "Analysis", found: Evidence) -> _Reason:
    terms = [term for term, _ in found.shared["terms"].most_common(MOST_NAMED)]
    topics = [topic for topic, _ in found.shared["topics"].most_common(1) if not terms]
    vocabulary = analysis.vocabulary

    def marks(side: Examined, other: Examined) -> list[Mark]:
        return [
            hit[:2]
            for hit in side.hits
            if hit.term in terms or vocabulary.topic_of(hit.term) in topics
        ]

    if topics:
        return _Reason(f"Same topic: {topics[0]}", marks)
    return _Reason(f"Shared term{'s' * (len(terms) > 1)}: {', '.join(terms)}", marks)


def _formulas(analysis: "Analysis", found: Evidence) -> _Reason:
    def weight(piece: Piece) -> float:
        families = describe(piece.text).features.items()
        return sum(found.shared[family][name] for family, names in families for name in set(names))

    def marks(side: Examined, other: Examined) -> list[Mark]:
        weighed = [(weight(piece), piece) for piece in side.pieces if piece.kind == FORMULA]
        most = max((each for each, _ in weighed), default=0)
        return [(piece.start, piece.end) for each, piece in weighed if each > most / 2]

    if not found.shared["nesting"] and not found.shared["traits"]:
        return _Reason("Similar numbers", marks)
    ours, theirs = (set(side.features.families["shapes"]) for side in found.sides)
    is_same = any(not shape.startswith(OUTLINE) for shape in ours & theirs)
    named = [
        name for name, _ in found.shared["traits"].most_common() if name in _TRAITS_WORTH_NAMING
    ]
    detail = f" ({', '.join(named[:MOST_NAMED])})" if named else ""
    return _Reason(f"{'Same formula shape' if is_same else 'Similar formulas'}{detail}", marks)


def _wording(analysis: "Analysis", found: Evidence) -> _Reason:
    role = reader_for(analysis).role

    def marks(side: Examined, other: Examined) -> list[Mark]:
        """Shared words that carry meaning, and the small words between them."""
        theirs = {stem(piece.text) for piece in other.pieces if piece.kind == WORD}
        their_pairs = set(pairwise(stem(piece.text) for piece in other.pieces))
        marked: list[Mark] = []
        previous, unbroken = "", False
        for kind, text, start, end in side.pieces:
            word = stem(text)
            unbroken = unbroken and kind == WORD and (previous, word) in their_pairs
            if kind == WORD and word in theirs and role(text) in (kinds.KEY, kinds.STORY):
                marked.append((marked[-1][0] if unbroken else start, end))
                unbroken = True
            previous = word
        return marked

    is_same = any(sentence.count(" ") > 1 for sentence in found.shared["sentences"])
    return _Reason("Same wording" if is_same else "Similar wording", marks)


def _operation(analysis: "Analysis", found: Evidence) -> _Reason:
    called_for = found.sides[0].features.families["operation"][0]
    return _Reason(
        f"Both stories suggest {called_for}", lambda side, other: cue_spans(side.text, called_for)
    )


_REASON_FOR = {
    kinds.TERMS: _terms,
    kinds.FORMULAS: _formulas,
    kinds.WORDING: _wording,
    kinds.OPERATION: _operation,
}


def _merged(marks: list[Mark], text: str) -> list[Mark]:
    merged: list[Mark] = []
    for start, end in sorted(marks):
        if merged and text[merged[-1][1] : start] in ("", " "):
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return merged
