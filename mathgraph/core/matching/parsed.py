"""An exercise read once, for `match`, for its reasons and for naming skills."""

import re
from typing import NamedTuple

from mathgraph.core.matching.operations import operation
from mathgraph.core.matching.reading import FORMULA, LONGEST_TEXT, Piece, read, sentences
from mathgraph.core.matching.story import story_of

# Textbooks open a group of exercises this way, and the same task stands elsewhere without it.
_PREAMBLE = re.compile(
    r"\b(?:In|For) (?:each of )?(?:the (?:following |next )?|these )?"
    r"(?:exercises?|problems?|questions?)(?: \d+ ?(?:[-–]|to|and|through) ?\d+)?,",
    re.IGNORECASE,
)


class Gist(NamedTuple):
    """The little of a parsed exercise that skills need, which is kept for the whole book."""

    formulas: tuple[str, ...]
    operation: str


class Parsed(NamedTuple):
    """`operation` is what a story calls for, or "". `unread` is the end of an overlong text."""

    pieces: list[Piece]
    sentences: list[list[Piece]]
    operation: str
    has_many_numbers: bool
    unread: str

    @classmethod
    def of(cls, text: str) -> "Parsed":
        # Blanks keep every piece at its place in the text.
        pieces = read(_PREAMBLE.sub(lambda preamble: " " * len(preamble[0]), text))
        parts, unread = sentences(pieces), text[LONGEST_TEXT:]
        if story := story_of(parts):
            return cls(pieces, parts, operation(story), len(story.numbers) > 2, unread)
        return cls(pieces, parts, "", False, unread)

    @property
    def gist(self) -> Gist:
        return Gist(
            tuple(each.text for each in self.pieces if each.kind == FORMULA), self.operation
        )
