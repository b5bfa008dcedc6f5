"""Generate and grade items on a Dask cluster: python examples/dask_cluster.py [SCHEDULER_ADDRESS]

The replies here are synthetic: every fourth is wrong on purpose.
"""

import sys
from collections import Counter

from dask.distributed import Client, LocalCluster

import rasero

CHUNK = 50


def generate(start):
    return rasero.items("urban/schelling-rounds", seed=7, level=3, start=start, count=CHUNK, keys=True)


def grade(items):
    replies = [item | {"response": f"Final answer: {item['truth'] if item['index'] % 4 else 2}"} for item in items]
    return Counter(verdict["verdict"] for verdict in rasero.check(replies))


if __name__ == "__main__":
    cluster = sys.argv[1] if len(sys.argv) > 1 else LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)
    with Client(cluster) as client:
        chunks = client.map(generate, range(0, 400, CHUNK))
        print(dict(sum(client.gather(client.map(grade, chunks)), Counter()).most_common()))
