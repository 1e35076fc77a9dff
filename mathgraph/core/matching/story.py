"""A word problem, reduced to what the rules in `operations` read."""

from typing import NamedTuple

from mathgraph.core.matching.formula_features import describe
from mathgraph.core.matching.reading import FORMULA, WORD, Piece
from mathgraph.core.matching.words import NUMBER_WORDS

# Shorter texts are bare questions, and longer ones are seldom about a single operation.
FEWEST_WORDS, MOST_WORDS = 9, 90


class Story(NamedTuple):
    """Lower-case words, with `#` for each of `numbers`, `@` for a formula and `.` for a stop."""

    setup: str
    question: str
    numbers: list[float]


def story_of(sentences: list[list[Piece]]) -> Story | None:
    """None for a text without numbers, without a set-up, or with algebra in it."""
    if not FEWEST_WORDS <= sum(map(len, sentences)) <= MOST_WORDS:
        return None
    numbers: list[float] = []
    told = []
    for sentence in sentences:
        if any(piece.kind == FORMULA and describe(piece.text).is_algebra for piece in sentence):
            return None
        told.append(_retold(sentence, numbers))
    asking = [at for at, sentence in enumerate(sentences) if sentence[-1].text == "?"]
    question = told.pop(asking[-1] if asking else -1)
    setup = " ".join(told)
    if not setup and " how " in question:
        at = question.index(" how ")
        setup, question = question[:at], question[at + 1 :]
    return Story(setup, question, numbers) if setup and numbers else None


def _retold(sentence: list[Piece], numbers: list[float]) -> str:
    words: list[str] = []
    in_number = False
    for kind, text, _, _ in sentence:
        word = text.lower().replace("’", "'")
        # Alone, "one" is more often an article than a quantity.
        if word in NUMBER_WORDS and (in_number or word != "one"):
            value = NUMBER_WORDS[word]
            if in_number:
                numbers[-1] = numbers[-1] * value if value >= 100 else numbers[-1] + value
            else:
                numbers.append(value)
                words.append("#")
            in_number = True
            continue
        in_number = False
        if kind == WORD:
            words.append(word)
        elif kind == FORMULA and (amount := describe(text).amount) is not None:
            numbers.append(amount)
            words.append("# dollars" if text.startswith("$") else "#")
        elif kind == FORMULA:
            words.append("percent" if text.endswith("%") else "@")
    return " ".join([*words, "."])
