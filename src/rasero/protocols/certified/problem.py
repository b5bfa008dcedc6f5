"""The base class of a certified problem, and the key that it makes."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic, NotRequired, TypeVar

from typing_extensions import TypedDict

from rasero.core.draws import Draws
from rasero.core.errors import BadInput, RaseroError, clip
from rasero.core.records import Json
from rasero.core.words import Language, Voice, Words, joined
from rasero.document import Block
from rasero.extension.family import Family
from rasero.extension.proofs.errors import ErrorWords
from rasero.protocols.certified.answers import MAX_NUMBER, Answer, ProofError, name_of

ProblemT = TypeVar("ProblemT")

_LONGEST_NAME = 100


class CertifiedKey(TypedDict):
    """What a value, its solution and its proof are judged against."""

    problem: Json
    """The problem as JSON, with its `kind`."""
    optimum: int
    """The best value."""
    reference: NotRequired[Json]
    """An answer that passes, in the form that the prompt asks for. A row given to `check` has none."""


class CertifiedProblem(Family, Generic[ProblemT]):
    """A kind of problem whose answer is a value, a solution and a proof. It is the family `certified/KIND`.

    A subclass sets `kind`, `title` and `instructions`, and writes `read`, `generate`, `statement`, `solve`,
    `violations` and `check_proof`. `ProblemT` is its own type for one problem.
    """

    kind: ClassVar[str]
    """The `kind` of its problems in JSON."""
    title: ClassVar[Words]
    """Its name in a report."""
    instructions: ClassVar[Words]
    """The part of the prompt that never changes: what to find, the form of the answer and the rules of the proof."""
    maximises: ClassVar[bool] = False
    """Whether a larger value is better."""
    errors: ClassVar[Mapping[str, ErrorWords]] = {}
    """Names and explains, for the report, the codes of `ProofError` that are its own."""
    levels = range(1, 9)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls) and "name" not in vars(cls):
            cls.name = f"certified/{cls.kind}"

    @abstractmethod
    def read(self, given: Json) -> ProblemT:
        """Reads a problem from its JSON, which may be a user's. Raises BadInput, with the cause and the fix."""

    @abstractmethod
    def generate(self, draws: Draws, level: int) -> tuple[Json, Answer]:
        """Makes a problem's JSON and an answer that passes, with no randomness but `draws`."""

    @abstractmethod
    def statement(self, problem: ProblemT) -> Words:
        """Words the problem's data. The prompt is this, then `instructions`."""

    @abstractmethod
    def solve(self, problem: ProblemT) -> Answer:
        """Finds the optimum, a solution and a proof, as JSON. The proof is None if no short one was found.

        Raises BadInput if the problem has no solution, or if the optimum cannot be settled.
        """

    def optimum(self, problem: ProblemT) -> int:
        """Finds the optimum alone. Override it if a proof is slow to find."""
        return self.solve(problem).value

    @abstractmethod
    def violations(self, problem: ProblemT, value: int, solution: Any) -> Iterable[Words]:
        """Says each way in which this is not a solution of exactly this value. It may be any JSON, or None."""

    @abstractmethod
    def check_proof(self, problem: ProblemT, value: int, proof: Any) -> None:
        """Raises ProofError unless the proof shows that nothing beats this value. It may be any JSON but None."""

    def draw(self, problem: ProblemT, answer: Answer, error: ProofError | None, t: Voice) -> Iterable[Block]:
        """Draws a reply's answer for the report, with the fault in its proof marked. Neither need be well formed."""
        return ()

    def prompt(self, problem: ProblemT) -> Words:
        """Words the whole prompt, from the problem alone."""
        return joined([self.statement(problem), self.instructions], "\n\n")

    def compose(self, draws: Draws, level: int, language: Language) -> tuple[Words, Json, Json]:
        given, answer = self.generate(draws, level)
        given = {"kind": self.kind} | given
        problem = self.read(given)
        self.confirm(problem, answer)
        key = CertifiedKey(problem=given, optimum=answer.value, reference=answer._asdict())
        return self.prompt(problem), dict(key), {}

    def confirm(self, problem: ProblemT, answer: Answer, *, needs_proof: bool = True) -> None:
        """Checks the solver's answer as a reply's is checked. Raises RaseroError if it fails."""
        faults = [text.en for text in self.violations(problem, answer.value, answer.solution)]
        try:
            if answer.proof is not None:
                self.check_proof(problem, answer.value, answer.proof)
            elif needs_proof:
                faults.append("MISSING_PROOF")
        except ProofError as error:
            faults.append(f"{error.code}: {error.text.en}")
        if faults:
            raise RaseroError(f"a bug in {self.name}: its own answer fails its checks ({faults[0]}). Report this.")


def check_direction(given: Json, *, one_way: bool) -> None:
    """Raises BadInput if a problem asks for streets of the other sort, which would be ignored."""
    for field, means_one_way in {"directed": True, "oneway": True, "one_way": True, "two_way": False}.items():
        if field in given and (bool(given[field]) == means_one_way) != one_way:
            sort = "one-way, so list a two-way street once in each direction" if one_way else "two-way"
            raise BadInput(f"{field!r} would be ignored: in this kind of problem every street is {sort}. Remove it.")


def checked_name(given: object, what: str) -> str:
    """Reads a name in a user's problem. Raises BadInput for one that a reply could not write back as it is."""
    name = name_of(given)
    if not name or name != name.strip() or len(name) > _LONGEST_NAME or not name.isprintable():
        raise BadInput(
            f"{clip(repr(given))} cannot name a {what}. Give a whole number, or a text of 1 to {_LONGEST_NAME} "
            "characters with no space at either end."
        )
    if name.isascii() and name.isdigit() and int(name) > MAX_NUMBER:
        raise BadInput(f"{clip(name)} is too large a number to name a {what}. Add a letter to it.")
    return name
