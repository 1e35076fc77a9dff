"""Students' answers, with nothing left in them that names a student."""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property

import numpy as np

from mathgraph.core.arrays import Floats, Ints, Mask
from mathgraph.core.curriculum import Curriculum


@dataclass(frozen=True)
class Intake:
    """What became of a file's rows, or of a gradebook's filled cells."""

    layout: str
    matched: int
    unmatched: int = 0
    unmatched_ids: Mapping[str, int] = field(default_factory=dict)
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Labelling:
    """Skills given to answers: answer `i` has the skills `sets[set_of[i]]`."""

    sets: Sequence[Sequence[str]]
    set_of: Ints


@dataclass(frozen=True)
class Answers:
    """One entry an answer, student by student, each student's in the order given.

    `exercise` is a position in the curriculum. Without `ordered`, as in a gradebook, the order
    means nothing. `carried` holds the skill models that came with a DataShop file.
    """

    student: Ints
    exercise: Ints
    correct: Mask
    ordered: bool
    intake: Intake
    carried: Mapping[str, Labelling] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.correct)

    @property
    def student_count(self) -> int:
        return int(self.student.max(initial=-1)) + 1

    @cached_property
    def answered(self) -> Ints:
        """The exercises that have answers, in book order."""
        return np.flatnonzero(np.bincount(self.exercise))

    @cached_property
    def item(self) -> Ints:
        """Each answer's exercise, as an index into `answered`."""
        return np.searchsorted(self.answered, self.exercise)

    @cached_property
    def first_attempts(self) -> "Answers":
        pairs = self.student.astype(np.int64) * len(self.answered) + self.item
        return self.take(np.sort(np.unique(pairs, return_index=True)[1]))

    @cached_property
    def success(self) -> tuple[Floats, Ints]:
        """For each of `answered`: the share right at the first attempt, and of how many."""
        first = self.first_attempts
        counts = np.bincount(first.item)
        return np.bincount(first.item, first.correct) / counts, counts

    @cached_property
    def is_one_order(self) -> bool:
        """Whether nine in ten answers are followed by the exercise that usually follows theirs."""
        count = len(self.answered)
        steps = (self.item[:-1] * count + self.item[1:])[np.diff(self.student) == 0]
        distinct, counts = np.unique(steps, return_counts=True)
        commonest = np.zeros(count, int)
        np.maximum.at(commonest, distinct // count, counts)
        return bool(commonest[commonest > 1].sum() > 0.9 * len(steps))

    def success_by_id(self, curriculum: Curriculum) -> dict[str, tuple[float, int]]:
        rates = zip(self.answered, *(each.tolist() for each in self.success), strict=True)
        return {curriculum.exercises[at].id: (rate, count) for at, rate, count in rates}

    def take(self, chosen: Ints) -> "Answers":
        """These answers alone, with the students numbered without gaps."""
        student = self.student[chosen]
        return replace(
            self,
            student=(np.cumsum(np.bincount(student) > 0, dtype=np.int32) - 1)[student],
            exercise=self.exercise[chosen],
            correct=self.correct[chosen],
            carried={
                name: Labelling(each.sets, each.set_of[chosen])
                for name, each in self.carried.items()
            },
        )


def anonymous(answers: Answers) -> Answers:
    """Number the students by a hash of their answers, so a number is no place on a class list."""
    outcomes = 2 * answers.item + answers.correct
    codes = np.random.default_rng(0).integers(1 << 30, size=2 * len(answers.answered))
    hashes = np.bincount(answers.student, codes[outcomes])
    student = np.argsort(np.argsort(hashes, kind="stable"))[answers.student]
    return replace(answers, student=student).take(np.argsort(student, kind="stable"))


def pack(answers: Answers, curriculum: Curriculum) -> tuple[bytes, tuple[str, ...]]:
    """The answers as a NumPy archive, and the exercise ids that it refers to by index."""
    description = {
        "ordered": answers.ordered,
        "intake": asdict(answers.intake),
        "carried": {name: each.sets for name, each in answers.carried.items()},
    }
    stream = io.BytesIO()
    np.savez_compressed(
        stream,
        *(each.set_of.astype(np.int32) for each in answers.carried.values()),
        student=answers.student,
        item=answers.item.astype(np.int32),
        correct=answers.correct,
        description=np.frombuffer(json.dumps(description).encode(), np.uint8),
    )
    return stream.getvalue(), tuple(curriculum.exercises[at].id for at in answers.answered)


def unpack(data: bytes, ids: Sequence[str], curriculum: Curriculum) -> Answers:
    """Undo `pack`. Answers to exercises that have since left the curriculum are left out."""
    positions = np.array([curriculum.positions.get(each, -1) for each in ids], dtype=np.int32)
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        description = json.loads(arrays["description"].tobytes())
        answers = Answers(
            arrays["student"],
            positions[arrays["item"]],
            arrays["correct"],
            description["ordered"],
            Intake(**description["intake"]),
            {
                name: Labelling(sets, arrays[f"arr_{number}"])
                for number, (name, sets) in enumerate(description["carried"].items())
            },
        )
    kept = np.flatnonzero(answers.exercise >= 0)
    if len(kept) == len(answers):
        return answers
    note = f"{len(answers) - len(kept):,} answers are to exercises that are not in this draft."
    intake = replace(answers.intake, notes=(*answers.intake.notes, note))
    return replace(answers.take(kept), intake=intake)
