"""How often noisy greedy is optimal, and the time to generate: python benchmarks/greedy.py [problems] [tries]

A free worker takes the ready task with the longest way to go, after each task's way is raised at random by up to half
the longest duration. The noise is drawn apart from that which the generator uses to reject problems.
"""

import sys
import time
from random import Random
from statistics import median

from rasero.protocols.scheduling.families import FAMILIES
from rasero.protocols.scheduling.network import Network
from rasero.protocols.scheduling.problem import problem_from
from rasero.protocols.scheduling.solver import solve

UPPER_TRIES = 4
"""Levels 6 to 8 get this many times the tries, as their successes are rare."""


def share_optimal(item, tries):
    network, random = Network.of(problem_from(item.key["problem"])), Random(item.id)
    noise = max(network.durations) / 2
    noisy_tails = ([tail + noise * random.random() for tail in network.tails] for _ in range(tries))
    return sum(network.makespan(network.greedy(tails)) == item.key["optimum"] for tails in noisy_tails) / tries


def main(problems=5, tries=400):
    print(f"{problems} problems a level; {tries} tries on each, and {tries * UPPER_TRIES} above level 5")
    print("family                level   median  highest  CPU s to generate  to solve")
    for family in FAMILIES:
        for level in family.levels:
            started = time.process_time()
            items = list(family.items(1, level, problems))
            generated = time.process_time()
            for item in items:
                assert solve(Network.of(problem_from(item.key["problem"]))).optimum == item.key["optimum"]
            generating, solving = (generated - started) / problems, (time.process_time() - generated) / problems
            shares = [share_optimal(item, tries * UPPER_TRIES if level > 5 else tries) for item in items]
            rates = f"{median(shares):8.2%} {max(shares):8.2%}"
            print(f"{family.name:22} {level:4} {rates} {generating:18.3f} {solving:9.3f}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
