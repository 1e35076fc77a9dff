"""Carrying a designer's edits from one draft of a curriculum to the next."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from sys import intern
from typing import TypeVar

from mathgraph.core.curriculum import Curriculum
from mathgraph.core.edits import Edit
from mathgraph.core.progress import report

# The least Dice overlap of two texts' words and word pairs. One changed word in eight passes.
NEAR_IDENTICAL = 0.8
# A text is compared only with those that share its rarest pieces, which keeps the cost linear.
CANDIDATES = 30

_TOKEN = re.compile(r"\w+(?:\.\d+)?|[^\w\s.,;:?\\'\"‘’“”]")

Texts = Mapping[str, str]
Item = TypeVar("Item")


def texts_of(curriculum: Curriculum) -> dict[str, str]:
    return {exercise.id: exercise.content for exercise in curriculum.exercises}


def carry(edits: Sequence[Edit], old: Texts, new: Texts) -> tuple[list[Edit], dict[str, str]]:
    """The edits with the new draft's ids, and the texts to pass as `old` next time.

    An id with no successor stays in its place and its text is remembered, so that the edit
    comes back to life if a later draft restores the exercise.
    """
    used = {each for edit in edits for each in edit.exercises}
    moved = successors(old, new) if any(each not in new for each in used) else {}
    carried = [
        replace(edit, exercises=tuple(moved.get(each, each) for each in edit.exercises))
        for edit in edits
    ]
    lost = {each: text for each, text in old.items() if each in used and each not in moved}
    return carried, {**lost, **new}


def stranded(edits: Iterable[Edit], ids: Container[str]) -> list[tuple[Edit, list[str]]]:
    """The edits that name exercises which are not among `ids`, each with those exercises."""
    missing = ((edit, [each for each in edit.exercises if each not in ids]) for edit in edits)
    return [(edit, list(dict.fromkeys(lost))) for edit, lost in missing if lost]


def successors(old: Texts, new: Texts) -> dict[str, str]:
    """For each id that is gone, the new id with the same or nearly the same text. One to one.

    An exercise that keeps its id is never a successor: a deleted exercise must not pass its
    edits to a look-alike that stood beside it all along.
    """
    gone = {each: _words(text) for each, text in _reported(old.items()) if each not in new}
    added = {each: _words(text) for each, text in _reported(new.items()) if each not in old}
    copies: defaultdict[str, deque[str]] = defaultdict(deque)
    for each, words in added.items():
        copies[words].append(each)
    found = {each: copies[words].popleft() for each, words in gone.items() if copies[words]}
    for source, target in found.items():
        del gone[source], added[target]
    for source, target in _near_pairs(gone, added):
        if source in gone and target in added:
            found[source] = target
            del gone[source], added[target]
    return found


def _words(text: str) -> str:
    """The text without what an editor changes freely: case, spacing and punctuation."""
    return " ".join(_TOKEN.findall(text.casefold().replace(r"\(", " ").replace(r"\)", " ")))


def _pieces(words: str) -> set[str]:
    tokens = words.split()
    return {*tokens, *map(" ".join, pairwise(["", *tokens, ""]))}


def _near_pairs(gone: Texts, added: Texts) -> list[tuple[str, str]]:
    """Near-identical pairs, the closest first, then in book order."""
    if not (gone and added):
        return []
    sources, targets = list(gone), list(added)
    # Interned tuples, since a set for each text of a large bank would take a gigabyte.
    pieces_of = [tuple(map(intern, _pieces(words))) for words in _reported(added.values())]
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for position, others in enumerate(pieces_of):
        for piece in others:
            holders[piece].append(position)
    scored = []
    for order, words in enumerate(_reported(gone.values())):
        pieces = set(map(intern, _pieces(words)))
        for position in _candidates(pieces, holders):
            others = pieces_of[position]
            overlap = 2 * len(pieces.intersection(others)) / (len(pieces) + len(others))
            if overlap >= NEAR_IDENTICAL:
                scored.append((-overlap, order, position))
    return [(sources[order], targets[position]) for _, order, position in sorted(scored)]


def _candidates(pieces: set[str], holders: Mapping[str, list[int]]) -> set[int]:
    found: set[int] = set()
    for _, piece in sorted((len(holders[each]), each) for each in pieces if each in holders):
        found.update(holders[piece][: CANDIDATES - len(found)])
        if len(found) == CANDIDATES:
            break
    return found


def _reported(items: Collection[Item]) -> Iterator[Item]:
    for done, item in enumerate(items):
        if not done % 1000:
            report("Matching your edits to the new draft", done / len(items))
        yield item
