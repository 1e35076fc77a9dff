"""Whether two texts are the same problem: copied, or reworded around the same mathematics."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from string import ascii_lowercase

from mathgraph.core.matching.reading import FORMULA, LONGEST_TEXT, WORD, read

# The least share of their words that two wordings of one problem have in common.
SHARED_WORDS = 0.6
# Without numbers, the words are all that tells two problems apart.
SHARED_WORDS_WITHOUT_NUMBERS = 0.85
# In a task of this few words, any word may be the one that says what to do.
SHORT_TASK = 6
LONG_SETUP = 10

_LEAD_IN = re.compile(r"^(?:in|for) the following (?:\w+ )?(?:exercise|problem)s?, (\w)", re.I)
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)|\d+")
_PICTURE = re.compile(r"\[Picture[^\]]*\]")
_PLAIN_GROUP = re.compile(r"(?<!\\)\{ (\S+) \}")
_PLAIN_FRACTION = re.compile(r"\\frac ([\w.]+) ([\w.]+)")
_VARIABLES = frozenset(ascii_lowercase)
_AXIS_LINE = re.compile(r"[xy] = (- )?[\d./ ]+")
_OPERATOR = re.compile(r"[=+^<>×÷*/√]|\w ?[-−] ?\d|\d[a-z(]\b|\\(?:frac|sqrt|cdot|times|div|left)")
_REFLECTIVE = re.compile(
    r"\b(explain|why|describe|discuss|own words|you (prefer|think|use|know)|your (life|own))\b",
    re.I,
)
_FILLER = frozenset(
    """a an the of is are was were be been do does did has have had it its this that these those
    each following given below please he she they his her their him them will would there what
    which find calculate compute determine evaluate simplify solve work out value answer result
    expression equation show your all step steps explain reasoning and then now for problem
    exercise question""".split()  # noqa: SIM905
)
# One such word makes another problem of the same numbers: “to the nearest ten”, “…hundred”.
_DECISIVE = re.compile(
    r"(zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty"
    r"|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|[mb]illion)(th)?s?|first|second"
    r"|thirds?|fifths?|eighths?|ninths?|half|halves|quarters?|twice|doubled?|tripled?|dozen"
    r"|\w+n['’]t|cannot"
    r"|not|no|never|without|more|less|fewer|most|least|(larg|small|great|high|low|long|short)e(r|st)"
    r"|up|down|left|right|above|below|before|after|over|under|inside|outside|true|false|plus|minus"
    r"|times|odd|even|positive|negative|(in|de)creas\w+|gain\w*|los[est]\w*|exactly|only|both|or"
    r"|(with|re)placement|(max|min)imum|horizontal\w*|vertical\w*|[b-h]"
)


def without_lead_in(text: str) -> str:
    """“In the following exercises, solve.” becomes “Solve.”"""
    return _LEAD_IN.sub(lambda lead: lead[1].upper(), text)


def has_picture(text: str) -> bool:
    return "[Picture" in text


def has_operators(text: str) -> bool:
    """Whether a formula, rather than the words, may be what sets the task."""
    return bool(_OPERATOR.search(text))


def is_reflective(text: str) -> bool:
    """A writing prompt, which needs no worked example and fits no other section."""
    return bool(_REFLECTIVE.search(text))


def is_opinion(text: str) -> bool:
    """A writing prompt with nothing to calculate."""
    return is_reflective(text) and not numbers_in(text)


def numbers_in(text: str) -> str:
    """A quick key that every wording of a problem shares."""
    plain = text.replace("{,}", ",")
    if not plain.isascii():
        plain = unicodedata.normalize("NFKC", re.sub(r"[¼-¾⅐-⅞]|[²³¹⁰-₉]+", r" \g<0> ", plain))
    return " ".join(sorted(_NUMBER.findall(plain))).replace(",", "")


@dataclass(frozen=True)
class Wording:
    """`exact` is blind to case, spacing, punctuation and notation; `formulas` also to `letters`.

    `words` are those that carry meaning. `question` is their first sentence with a question mark,
    or else their last, and `setup` is all before it.
    """

    exact: str
    words: tuple[str, ...]
    setup: tuple[str, ...]
    question: tuple[str, ...]
    formulas: tuple[str, ...]
    letters: tuple[str, ...]
    pictures: tuple[str, ...]

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(text: str) -> "Wording":
        text = without_lead_in(text)
        pieces = read(text)
        exact, formulas, asking = [], [], []
        sentences: list[list[str]] = [[]]
        for kind, written, *_ in pieces:
            if kind == FORMULA:
                formulas.append(_spelling(written))
                exact.append(formulas[-1])
            elif kind == WORD:
                exact.append(written.casefold())
                sentences[-1] += [] if exact[-1] in _FILLER else exact[-1:]
            elif sentences[-1]:
                asking += [len(sentences) - 1] if written == "?" else []
                sentences.append([])
        asked = asking[0] if asking else max(len(sentences) - 1 - (not sentences[-1]), 0)
        tokens = " ".join(formulas).split()
        letters = tuple(dict.fromkeys(each for each in tokens if each in _VARIABLES))
        unread = tuple(text[LONGEST_TEXT:].split())
        return Wording(
            " ".join([*exact, *unread]),
            tuple(chain.from_iterable(sentences)),
            tuple(chain.from_iterable(sentences[:asked])),
            tuple(sentences[asked]),
            _with_neutral_letters(formulas, letters) + unread,
            letters,
            tuple(_PICTURE.findall(text)),
        )

    @property
    def size(self) -> int:
        """How much there is to coincide: two authors may both think of √64 by chance."""
        return len(self.words) + sum(len(each.replace(" ", "")) for each in self.formulas)


def is_reworded(a: Wording, b: Wording) -> bool:
    """The same mathematics in nearly the same words. Drill has other numbers, so it is not."""
    if a.exact == b.exact:
        return True
    if a.pictures != b.pictures or sorted(a.formulas) != sorted(b.formulas):
        return False
    only_a, only_b = Counter(a.words) - Counter(b.words), Counter(b.words) - Counter(a.words)
    is_short = max(len(a.words), len(b.words)) <= SHORT_TASK
    if not only_a and not only_b:
        # In a story, the sentences may change places; “feet to inches” is not “inches to feet”.
        return a.formulas == b.formulas if a.words == b.words else not is_short
    if a.formulas != b.formulas or any(map(_DECISIVE.fullmatch, only_a + only_b)):
        return False
    is_bare_task = is_short and a.question == a.words and b.question == b.words
    if is_bare_task and (a.words[:1] != b.words[:1] or (only_a and only_b)):
        return False
    asks_otherwise = only_a.keys() & a.question and only_b.keys() & b.question
    if "method" in a.words + b.words or (asks_otherwise and shared(a.question, b.question) < 0.5):
        return False
    least = SHARED_WORDS if _has_numbers(a.formulas) else SHARED_WORDS_WITHOUT_NUMBERS
    return shared(a.words, b.words) >= least


def is_follow_up(a: Wording, b: Wording, in_series: bool) -> bool:
    """Another question about one set-up, however little the question changes.

    `in_series` says that more exercises than these two share the set-up.
    """
    if a.setup != b.setup or a.question == b.question:
        return False
    changed = set(a.question) ^ set(b.question)
    is_long = len(a.setup) >= LONG_SETUP
    return changed <= set(a.setup) or (is_long and (in_series or len(changed) > 2))


def shared(a: Sequence[str], b: Sequence[str]) -> float:
    """The share of their words that two texts have in common."""
    return 2 * (Counter(a) & Counter(b)).total() / (len(a) + len(b)) if a or b else 1


def _has_numbers(formulas: Sequence[str]) -> bool:
    return any(map(str.isdecimal, "".join(formulas)))


def _spelling(formula: str) -> str:
    return _PLAIN_FRACTION.sub(r"\1 / \2", _PLAIN_GROUP.sub(r"\1", formula)).rstrip(" .,;")


def _with_neutral_letters(formulas: list[str], letters: Sequence[str]) -> tuple[str, ...]:
    """Letters named in order of use. Where there is only one, “solve for x” adds nothing."""
    if not _has_numbers(formulas) or (len(formulas) == 1 and _AXIS_LINE.fullmatch(formulas[0])):
        return tuple(formulas)  # Here the letters are the problem: x = 3 is not the line y = 3.
    names = dict(zip(letters, ascii_lowercase, strict=False))
    renamed = (" ".join(names.get(token, token) for token in each.split()) for each in formulas)
    return tuple(each for each in renamed if each and (len(names) > 1 or each != "a"))
