"""How often the interval of a paired difference holds the truth, in synthetic studies: python benchmarks/intervals.py

Every design is run briefly. The lowest of each size are run again at length, since a brief run's lowest is partly luck.
"""

import sys
from itertools import product
from pathlib import Path
from statistics import mean

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.paired_studies import ACCURACIES, ATTEMPTS, GROUP_CORRELATIONS, SIZES, Design

BRIEF, LONG, RERUN = 50, 1000, 2


def main() -> None:
    print("| Study | Mean coverage | Lowest | Width in points | Lowest design |")
    for name in sys.argv[1:] or SIZES:
        correlations = GROUP_CORRELATIONS if max(SIZES[name]) > 1 else [0.0]
        designs = [Design(name, *rest) for rest in product(ACCURACIES, ATTEMPTS, correlations)]
        coverage = {design: design.measure(BRIEF)[0] for design in designs}
        again = {design: design.measure(LONG)[0] for design in sorted(designs, key=coverage.__getitem__)[:RERUN]}
        worst = min(again, key=again.__getitem__)
        width = Design(name, (0.4, 0.7)).measure(BRIEF)[1]
        print(
            f"| {name} | {mean(coverage.values()):.1%} | {again[worst]:.1%} | {100 * width:.0f} | {worst} |", flush=True
        )


if __name__ == "__main__":
    main()
