"""Kill `run`, `import` and `publish` with SIGKILL, and count what was lost or bought twice.

Usage: python benchmarks/kills.py [KILLS] [SEED]

The replies are synthetic: 16 kB each, streamed 4 characters an event by a loopback server that counts the calls.
"""

import sys
from contextlib import closing
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))


def main(kills: int = 200, seed: int = 0) -> int:
    from support.kills import CONCURRENCY, kill_often
    from support.mock import Mock

    with closing(Mock()) as mock:
        tally = kill_often(mock, kills, Random(seed))
    print(f"Kills: {tally.kills.total()} ({', '.join(f'{name} {count}' for name, count in tally.kills.items())})")
    print(f"Studies: {tally.studies}, with {tally.collected} replies collected and {tally.imported} imported")
    print(f"Calls in flight at a kill, and so made again: {tally.in_flight} ({CONCURRENCY} at most a kill)")
    print(f"Faults: {dict(tally.faults) or 'none'}")
    return 1 if tally.faults else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
