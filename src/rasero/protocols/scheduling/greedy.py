"""Critical-path greedy as a person might use it: the yardstick of whether a problem is easy."""

from rasero.core.draws import Draws
from rasero.protocols.scheduling.network import Network


def greedy_makespans(network: Network) -> list[int]:
    """Gives the makespan under each rule for ties: by name and by duration, both ways."""
    by_name = [sorted(network.names).index(name) for name in network.names]
    rules = [by_name, list(network.durations)]
    rules += [[-value for value in rule] for rule in rules]
    return [network.makespan(network.greedy(network.tails, rule)) for rule in rules]


def noisy_greedy(draws: Draws, network: Network, noise_percent: int = 50) -> int:
    """Gives the makespan when each task's priority is raised at random, by up to a share of the longest duration."""
    hundredths = max(network.durations) * noise_percent
    noise = draws.integers(0, hundredths, len(network.names))
    raised = [tail + extra // 100 for tail, extra in zip(network.tails, noise, strict=True)]
    return network.makespan(network.greedy(raised, [-(extra % 100) for extra in noise]))
