"""What an exercise tells the student to do: “round to the nearest ten”, “find the slope”."""

import re
from functools import lru_cache

from mathgraph.core.formulas.spans import split


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


VERBS = word_set(
    """add approximate arrange calculate check choose classify combine compare complete compute
    construct convert decide describe determine differentiate distribute divide draw estimate
    evaluate expand explain express factor factorise factorize fill find graph identify
    integrate interpret list locate match model multiply name order perform plot predict prove
    rationalize reduce rewrite round shade show simplify sketch solve state subtract translate
    use verify write"""
)
SMALL_WORDS = word_set(
    """a about after all also an and any are as at be been before between both but by can could
    did do does each every following for from given had has have he her him his how i if in
    indicated into is it its many more much must my new no not of off on one only or other our
    out over per possible same she should shown so some than that the their them then there
    these they this those three through to two up using was we were what when where whether
    which who why will with without would you your"""
)
LONGEST_TASK = 10

# After an exercise's first sentence, these only say how to give the answer.
_SIDE_VERBS = word_set("approximate check draw explain express round show verify write")
_OPERATION_OF = {
    "sum": "add",
    "difference": "subtract",
    "product": "multiply",
    "quotient": "divide",
}

_PICTURE = re.compile(r"\[Picture[^\]]*\]?")
_JOINED_LABEL = re.compile(r"ⓐ|\(a\)|(?:(?<=and )|(?<=or ))(?:[ⓑ-ⓩ]|\([b-h]\))")
_PART_LABEL = re.compile(r"[ⓑ-ⓩ]|\([b-h]\)")
_SENTENCE_END = re.compile(r"[.?!](?!\d)")
_CLAUSE = re.compile(r"[^\W\d_][^.,:;?!\n§(\d]*")
_WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")
_PARTICIPLE = re.compile(r"defined|derived|described|desired|used")
_LEADS_ON = re.compile(rf"best|estimated|first|such|{_PARTICIPLE.pattern}")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?:then|and|now|first|please) ", ""),
        (r"^tell (?=whether|if)", "decide "),
        (r"\beach of (?:the following|these|the) (\w+)s (?=is\b)", r"the \1 "),
        (r"^what(?:’s|'s| is| was| are| were| will be| would be)(?= (?:the|its) )", "find"),
        (r"\b(?:and (?:then|check|write your)|if (?:possible|necessary)|below|above)\b.*", ""),
        (r"\b(?:your?|he|she|his|her|they|their|we|that|answers?)\b.*", ""),
        (r"\b(?:each(?: of)?|these|this|its)\b(?: the(?:se)?\b)?", "the"),
        (r"\bthe (?:following|given|indicated)\b", "the"),
        (r"\bof the (?=(?:is|are)\b)", ""),
        (r"\bthe (?=(?:is|are|as|to|in|using)\b)", "each "),
        (r"^why\b.*|^how (?:do|does|can|would|have)\b.*", "explain"),
    )
]


def without_pictures(content: str) -> str:
    return _PICTURE.sub(" ", content)


def prose_of(content: str) -> str:
    """The wording in lower case, with § for each formula."""
    prose = "".join(" § " if span.is_formula else span.source for span in split(content))
    return _PART_LABEL.sub(",", _JOINED_LABEL.sub(" ", prose)).lower()


def words_of(prose: str) -> list[str]:
    return _WORD.findall(prose)


def tasks_of(prose: str) -> set[str]:
    """Every beginning of a command that could stand as a name, from “find” to the whole clause."""
    tasks: set[str] = set()
    for number, sentence in enumerate(_SENTENCE_END.split(prose)):
        for clause in _CLAUSE.findall(sentence):
            found = _beginnings(clause)
            if found and not (found[0] in _SIDE_VERBS and (tasks or number)):
                tasks.update(found)
    return tasks


@lru_cache(maxsize=4096)
def _beginnings(clause: str) -> tuple[str, ...]:
    clause = " ".join(clause.split())
    for pattern, replacement in _REWRITES:
        clause = pattern.sub(replacement, clause)
    words = words_of(clause)
    if not words or words[0] not in VERBS or (words[0] == "state" and words[1:2] != ["the"]):
        return ()
    if words[:2] == ["find", "the"] and words[-1] in _OPERATION_OF and len(words) == 3:
        return (_OPERATION_OF[words[-1]],)
    return tuple(
        " ".join(words[: end + 1])
        for end, word in enumerate(words[:LONGEST_TASK])
        if word not in SMALL_WORDS and len(word) > 1 and _ends_phrase(words, end)
    )


def _ends_phrase(words: list[str], end: int) -> bool:
    """“Find the least common” stops inside a phrase; “find the area” before “of” does not."""
    if end and _LEADS_ON.fullmatch(words[end]) and words[end - 1] not in ("is", "are"):
        return False
    if end in (0, len(words) - 1) or _PARTICIPLE.fullmatch(words[end + 1]):
        return True
    if words[end - 1] in ("to", "by") and (words[end] in VERBS or words[end].endswith("ing")):
        return False
    following = words[end + 1]
    if words[0] in ("convert", "write", "rewrite") and following in ("to", "as", "into"):
        return False
    return (following in SMALL_WORDS and following not in ("than", "is", "are")) or len(
        following
    ) == 1
