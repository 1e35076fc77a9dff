"""Which exercises a shared line such as “In the following exercises, solve.” governs."""

import re
from dataclasses import dataclass

_NUMBERS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
_LEAD = re.compile(
    rf"\b(?:following|next|these)\s+(?:(?P<count>\d{{1,2}}|{'|'.join(_NUMBERS)})\s+)?"
    r"(?:\w+\s+)??(?:exercise|problem|question)(?P<plural>s)?\b",
    re.IGNORECASE,
)
_RANGE = re.compile(
    r"(?:(?:^(?:For|In|On)|\b(?:for|answer))\s+(?:(?:exercises|problems|questions|numbers|items)\s+#?|#)"
    r"|^(?:exercises|problems|questions)\s+(?=[^.\n]{3,12}\s(?:refer|relate|use|are)\b))"
    r"(?P<first>\d{1,3})\s*(?:[-–—]|to|through|and)\s*#?(?P<last>\d{1,3})\b",
    re.IGNORECASE,
)
_TASK_VERBS = """add answer approximate calculate choose circle classify compare complete compute
consider convert decide describe determine differentiate divide draw estimate evaluate expand
explain express factor fill find give graph identify integrate label list locate match model
multiply name order plot prove read rewrite round select show simplify sketch solve state subtract
tell translate use verify write""".split()  # noqa: SIM905
_COMMAND = re.compile(
    rf"(?:^|[.?:,)]\s+)(?:{'|'.join(verb.title() for verb in _TASK_VERBS)})\b", re.MULTILINE
)
_GIVES_DATA = re.compile(
    r"\n|\b(?:information|data|consider|suppose|refer|let|assume|us(?:e|ing) (?:the|this))\b"
    r"(?! order of operations)",
    re.IGNORECASE,
)
_ONLY_SOLVE = re.compile(r"\bsolve\W*$", re.IGNORECASE)
_NAMES_PROBLEMS = re.compile(r"\b(?:problems?|applications?)\b", re.IGNORECASE)
_NAMES_A_RUN = ("exercise", "problem", "question", "numbers", "items", "#")
_TABLE_ROW = re.compile(r"^.* \| .*$", re.MULTILINE)
_FILLER = {"each", "find", "following", "from", "given", "that", "then", "when", "with", "your"}
_NOT_PROSE = re.compile(r"\\\((?>[^\\]|\\[^()])*+\\\)|\[Picture.*")


def announces_exercises(text: str) -> bool:
    return bool(_LEAD.search(text) or _RANGE.search(text))


def may_announce(words: str) -> bool:
    """A quick test on raw text, before the costly rendering that `announces_exercises` needs."""
    lowered = words.lower()
    return any(each in lowered for each in _NAMES_A_RUN)


def gives_a_task(text: str) -> bool:
    """Whether a sentence of the text starts with a verb such as “Solve”."""
    return bool(_COMMAND.search(_NOT_PROSE.sub("x", text)))


def stands_alone(exercise: str) -> bool:
    """Whether an exercise sets its own task or asks its own question."""
    prose = _NOT_PROSE.sub("x", exercise)
    return gives_a_task(exercise) or ("?" in prose and len(prose.split()) >= 8)


@dataclass
class SharedLine:
    """An instruction that is handed to the exercises after it for as long as it holds."""

    text: str = ""
    remaining: int | None = None
    _governed: int = 0
    _only_fragments: bool = True
    _only_formulas: bool = True
    _was_left: bool = False

    @classmethod
    def of(cls, text: str) -> "SharedLine":
        """A line that says how many exercises it is for holds for that many."""
        if span := _RANGE.search(text):
            return cls(text, max(int(span["last"]) - int(span["first"]) + 1, 1))
        lead = _LEAD.search(text)
        if lead and (count := (lead["count"] or "").lower()):
            return cls(text, int(count) if count.isdigit() else _NUMBERS.index(count) + 1)
        return cls(text)

    def take(self, exercise: str, *, is_mixed: bool = False) -> str:
        """The instruction for the next exercise, or nothing if that one is not part of the run.

        `is_mixed` says that the topic may change without a heading, as it does in a test.
        """
        if self.remaining is not None:
            self.remaining -= 1
            return self.text if self.remaining >= 0 else ""
        if not self.text:
            return ""
        prose = _NOT_PROSE.sub("x", exercise)
        is_whole = stands_alone(exercise)
        if is_whole and self._governed and self._has_ended(prose, is_mixed):
            self._was_left = True
            return ""
        self._governed += 1
        self._only_fragments &= not is_whole
        self._only_formulas &= not _topic_words(prose)
        return self.text

    def _has_ended(self, prose: str, is_mixed: bool) -> bool:
        """Books mark where a run starts, but not where it ends.

        A task that was given for fragments, such as bare formulas, is not meant for an exercise
        that sets its own. Under a heading, that exercise must also be about something else.
        In a test, “solve the … problems” ends at a command on another topic.
        """
        lead = _LEAD.search(self.text)
        if (lead and not lead["plural"]) or (is_mixed and self._was_left):
            return True
        task = _NOT_PROSE.sub("x", _LEAD.sub("", self.text))
        if _GIVES_DATA.search(task):
            return False
        if _ONLY_SOLVE.search(task):
            return is_mixed and self._only_formulas
        topic = _topic_words(task)
        shared = topic & _topic_words(_TABLE_ROW.sub("", prose))
        if _NAMES_PROBLEMS.search(task):
            kind = topic - _topic_words("solve problems applications")
            return is_mixed and bool(kind and _COMMAND.match(prose)) and not shared & kind
        is_sentence = len(prose.split()) >= 8
        # One word of a long task may be shared by chance.
        is_elsewhere = self._only_formulas and is_sentence and 4 * len(shared) < max(len(topic), 1)
        return self._only_fragments and (is_mixed or is_elsewhere)


def _topic_words(prose: str) -> set[str]:
    words = re.findall(r"[a-z]{4,}", prose.lower())
    return {word[:5].removesuffix("s") for word in words if word not in _FILLER}
