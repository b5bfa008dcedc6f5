"""What one call may use, and the words in which a model is told that it was stopped."""

from dataclasses import dataclass
from enum import Enum

MEGABYTE = 2**20


class Stop(Enum):
    """Why a call ended with its interpreter."""

    TIME = "it passed the time limit of {seconds:g} seconds"
    MEMORY = "it passed the memory limit of {memory} MB"
    OUTPUT = "it kept printing far past the output limit of {output} characters"
    STACK = "its calls were nested too deeply for the interpreter's stack (a loop would avoid that)"
    CRASH = "the interpreter ended unexpectedly"


@dataclass(frozen=True)
class Limits:
    """Seconds of processor time, megabytes of memory and characters of output, for each call."""

    seconds: float = 30
    memory: int = 512
    output: int = 10_000

    @property
    def clock_seconds(self) -> float:
        """When to stop code that waits instead of computing. It leaves room for a busy machine."""
        return 4 * self.seconds + 2

    @property
    def flood(self) -> int:
        """How many printed characters stop a call. Up to here it goes on, since results tend to come last."""
        return max(2_000_000, 2 * self.output)

    def notice(self, stop: Stop) -> str:
        """Tell the model why its code was stopped, and what it lost."""
        reason = stop.value.format(seconds=self.seconds, memory=self.memory, output=self.output)
        return f"[The code was stopped: {reason}. All variables, functions and imports were lost.]"
