"""What every reader returns: exercises in book order."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from mathgraph.core.errors import InputError
from mathgraph.core.messages import first_few

KINDS = ("exercise", "example", "try-it", "readiness", "review", "test")


@dataclass(frozen=True, slots=True)
class Exercise:
    r"""One exercise. `instruction` and `text` are plain text with formulas in `\( \)`."""

    text: str
    id: str = ""
    instruction: str = ""
    chapter: str = ""
    section: str = ""
    kind: str = ""
    skills: tuple[str, ...] = ()
    extra: Mapping[str, str] = field(default_factory=dict)

    @property
    def content(self) -> str:
        """All that a measure may read."""
        return f"{self.instruction}\n{self.text}" if self.instruction else self.text


@dataclass(frozen=True)
class Curriculum:
    """`glossary` maps each term that the book defines to the section that defines it.

    `notes` tell the user what an import skipped or changed, and why.
    """

    name: str
    exercises: tuple[Exercise, ...]
    glossary: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.exercises)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {exercise.id: position for position, exercise in enumerate(self.exercises)}

    @cached_property
    def extra_columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for each in self.exercises for name in each.extra))

    @cached_property
    def digest(self) -> str:
        hasher = hashlib.sha256(repr(self.glossary).encode())
        for exercise in self.exercises:
            hasher.update(repr(exercise).encode())
        return hasher.hexdigest()

    def position(self, exercise_id: str) -> int:
        if exercise_id not in self.positions:
            raise InputError(f"{self.name} has no exercise with the id “{exercise_id}”.")
        return self.positions[exercise_id]

    def of_kinds(self, kinds: Collection[str]) -> "Curriculum":
        present = dict.fromkeys(exercise.kind for exercise in self.exercises)
        wanted = {kind.casefold() for kind in kinds}
        unknown = wanted - {kind.casefold() for kind in (*present, *KINDS)}
        kept = tuple(each for each in self.exercises if each.kind.casefold() in wanted)
        if unknown or not kept:
            raise InputError(
                f"{self.name} has no exercise of the kind {', '.join(sorted(unknown or wanted))}. "
                f"Its kinds are: {', '.join(filter(None, present)) or 'none'}."
            )
        return replace(self, exercises=kept)


def with_distinct_ids(curriculum: Curriculum) -> Curriculum:
    """Give each exercise an id of its own that does not depend on its position.

    A missing id becomes a hash of the content. Repeats get a suffix, and repeats of the
    source's own ids are reported.
    """
    taken = {exercise.id for exercise in curriculum.exercises}
    copies: dict[str, int] = {}
    exercises, repeated = [], []
    for exercise in curriculum.exercises:
        base = new_id = exercise.id or hashlib.sha256(exercise.content.encode()).hexdigest()[:10]
        if base in copies or (not exercise.id and base in taken):
            while new_id in taken:
                copies[base] = copies.get(base, 1) + 1
                new_id = f"{base}-{copies[base]}"
            if exercise.id:
                repeated.append(f"{base} became {new_id}")
        copies.setdefault(base, 1)
        taken.add(new_id)
        exercises.append(exercise if new_id == exercise.id else replace(exercise, id=new_id))
    notes = (f"Repeated ids were made distinct: {first_few(repeated)}.",) if repeated else ()
    return replace(curriculum, exercises=tuple(exercises), notes=curriculum.notes + notes)
