"""The operation that a word problem calls for, from its cue phrases and its numbers.

The rules follow the usual schemas of such problems: change, combine, compare and equal groups.
"""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise, takewhile

from mathgraph.core.matching import cues
from mathgraph.core.matching.story import Story
from mathgraph.core.matching.words import CUES, FILLER, stem
from mathgraph.core.vocabulary.words import folded

ADD, SUBTRACT, MULTIPLY, DIVIDE = "adding", "subtracting", "multiplying", "dividing"
ADD_AND_SUBTRACT, DIFFERENCE = "adding and subtracting", "finding a difference"
REMAINDER = "dividing to find a remainder"
ROUND_UP, ROUND_DOWN = "dividing and rounding up", "dividing and rounding down"
FACTOR, MULTIPLE = "finding a common factor", "finding a common multiple"
PATTERN, COMPARE, RATIO = "continuing a pattern", "comparing", "working with a ratio"
UNKNOWN, MEASURE = "finding an unknown", "measuring a shape"

_THAN = re.compile(r"# (?:\w+ ){0,2}?(more|fewer|less|\w+er) (?:\w+ ){0,3}than (?:the )?(\w+)")
_SMALLER = ("fewer", "less", "shorter", "younger", "smaller", "lighter", "lower", "cheaper")
_ASKED = re.compile(r"how (?:many|much)((?: \w+){1,3})")
_COUNTED = re.compile(r"#((?: \w+){0,3})")
_MONEY = ("dollar", "cent", "pence", "euro", "buck")


_CUES_TO = {
    ADD: (cues.TOTAL, cues.GAIN, cues.AT_FIRST),
    SUBTRACT: (cues.ASKS_GAP, cues.REMAINS, cues.LOSS),
    ADD_AND_SUBTRACT: (cues.GAIN, cues.LOSS),
    DIFFERENCE: (cues.DIFFERENCE,),
    MULTIPLY: (cues.PER, cues.SCALED),
    DIVIDE: (cues.PER, cues.SHARING),
    REMAINDER: (cues.PER, cues.SHARING, cues.LEFT_OVER),
    ROUND_UP: (cues.PER, cues.SHARING, cues.ENOUGH),
    ROUND_DOWN: (cues.PER, cues.SHARING),
    FACTOR: (cues.GREATEST, cues.ALIKE),
    MULTIPLE: (cues.LEAST, cues.ALIKE, cues.REPEATS, cues.COINCIDE),
    COMPARE: (cues.ASKS_CHOICE,),
    RATIO: (cues.RATIO, cues.PROPORTION),
    UNKNOWN: (cues.UNKNOWN, cues.EQUATION, cues.SCALED),
    MEASURE: (cues.SHAPE,),
}


def cue_spans(text: str, called_for: str) -> list[tuple[int, int]]:
    """Where a text has the phrases that point to this operation."""
    plain = folded(text)
    return [at.span() for cue in _CUES_TO.get(called_for, ()) for at in cue.finditer(plain)]


def operation(story: Story) -> str:
    """What the story calls for, or "" when it is not one of arithmetic."""
    text, numbers = f"{story.setup} {story.question}", story.numbers
    if _is_progression(numbers):
        return PATTERN
    if cues.ASKS_CHOICE.search(story.question) and cues.COMPARATIVE.search(story.question):
        return COMPARE
    if cues.RATIO.search(text):
        return RATIO
    if cues.GREATEST.search(story.question) and cues.ALIKE.search(text):
        return FACTOR
    if (cues.LEAST.search(story.question) and cues.ALIKE.search(text)) or (
        len(cues.REPEATS.findall(text)) > 1 and cues.COINCIDE.search(story.question)
    ):
        return MULTIPLE
    if not cues.ASKS_QUANTITY.search(story.question):
        return ""
    is_related = cues.SCALED.search(text) or _THAN.search(text)
    if cues.UNKNOWN.search(story.setup) or (
        is_related
        and (cues.AGES.search(text) or cues.TOTAL.search(story.setup) or cues.FIND.search(text))
    ):
        return UNKNOWN
    if cues.SHAPE.search(text):
        return MEASURE
    if cues.DIFFERENCE.search(story.question):
        return DIFFERENCE
    if (len(numbers) > 2 and cues.PROPORTION.search(text)) or _is_rule_of_three(story):
        return RATIO
    if cues.EQUATION.search(story.question):
        return UNKNOWN
    if cues.OTHER_TOPIC.search(text):
        return ""
    if not 2 <= len(numbers) <= 5 or not ("how " in story.question or cues.TOTAL.search(text)):
        return ""
    if cues.PER.search(text) or cues.SHARING.search(text) or cues.SCALED.search(text):
        return _equal_groups(story, text)
    return _additive(story, text)


def _is_progression(numbers: Sequence[float]) -> bool:
    if len(numbers) < 4 or 0 in numbers or numbers[0] == numbers[1]:
        return False
    steps = [after - before for before, after in pairwise(numbers)]
    growth = {after / before for before, after in pairwise(numbers)}
    return len(growth) == 1 or len({after - before for before, after in pairwise(steps)}) == 1


def _is_rule_of_three(story: Story) -> bool:
    """The set-up pairs amounts of two things, and the question gives another amount of one."""
    given, asked = (
        [*map(_things, _COUNTED.findall(part))] for part in (story.setup, story.question)
    )
    if len(given) != 2 or len(asked) != 1 or story.setup.count(".") > 1 or not all(given):
        return False
    return sum(bool(asked[0] & things) for things in given) == 1


def _equal_groups(story: Story, text: str) -> str:
    if not _divides(story, text):
        return MULTIPLY
    *others, whole = sorted(story.numbers)
    if len(others) > 1 or not others[0] or whole % others[0] == 0 or whole % 1:
        return DIVIDE
    asked = story.question[story.question.find("how ") :]
    if cues.LEFT_OVER.search(asked):
        return REMAINDER
    return ROUND_UP if cues.ENOUGH.search(asked) else ROUND_DOWN


def _divides(story: Story, text: str) -> bool:
    """A story divides when it gives the whole, and asks for one share or the number of shares."""
    asked = story.question[story.question.find("how ") :]
    if cues.ASKS_SHARE.search(asked.partition(" if ")[0]):
        return True
    if cues.TOTAL.search(asked):
        return False
    if cues.SHARING.search(text):
        return True
    counted = [_things(words) for words in _COUNTED.findall(text)]
    wanted = _things(" ".join(_ASKED.findall(asked)))
    is_given = any(wanted & things for things in counted)
    is_repeated = any(first & second for first, second in combinations(counted, 2))
    if is_repeated and (len(counted) == 2 or not is_given):
        return True
    *parts, whole = sorted(story.numbers)
    fits = 1 < parts[0] < whole and any(n % parts[0] == 0 for n in (whole, sum(parts) + whole))
    return not is_given and (fits or bool(cues.TOTAL.search(story.setup)))


def _things(words: str) -> set[str]:
    """What is counted: the words up to the first that cannot be part of a noun phrase."""
    named = takewhile(lambda word: word not in FILLER, map(stem, words.split()))
    return {"money" if word in _MONEY else word for word in named} - CUES


def _additive(story: Story, text: str) -> str:
    given, _, asked = story.question.partition("how ")
    asked, _, condition = f"how {asked}".partition(" if ")
    facts = f"{story.setup} {given} {condition}"
    if cues.AT_FIRST.search(asked) and not cues.ASKS_GAP.search(asked):
        return ADD if cues.LOSS.search(facts) else SUBTRACT
    goes_both_ways = len(story.numbers) > 2 and cues.GAIN.search(facts) and cues.LOSS.search(facts)
    if cues.ASKS_GAP.search(asked) or cues.REMAINS.search(asked):
        return ADD_AND_SUBTRACT if goes_both_ways else SUBTRACT
    if (comparison := _THAN.search(text)) and not cues.TOTAL.search(asked):
        asks_for_referent = comparison[2] in asked.split()
        return SUBTRACT if (comparison[1] in _SMALLER) != asks_for_referent else ADD
    if goes_both_ways:
        return ADD_AND_SUBTRACT
    if cues.TOTAL.search(asked):
        return ADD
    if cues.TOTAL.search(facts) or cues.SOME.search(facts) or cues.RESULT.search(facts):
        return SUBTRACT
    losses = cues.LOSS.findall(facts)
    asks_for_change = (cues.LOSS.search(asked) and not losses) or cues.WANTS.search(asked)
    if asks_for_change or (len(losses) == 1 and not cues.LOSS.search(asked)):
        return SUBTRACT
    return ADD if asked.startswith(("how many", "how much")) or cues.GAIN.search(facts) else ""
