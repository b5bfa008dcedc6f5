"""Level-3 items generated per CPU second, family by family: python benchmarks/generation.py"""

import time
from statistics import median

from rasero.extension.registry import families

COUNT = 1000


def rate(family):
    started = time.process_time()
    made = sum(1 for _ in family.items(seed=1, level=3, count=COUNT))
    return made / (time.process_time() - started)


for kind in ("closed-form", "emergent"):
    chosen = {name: family for name, family in families().items() if family.item(0, 1, 0).tags.get("type") == kind}
    rates = sorted((rate(family), name) for name, family in chosen.items())
    print(
        f"{kind}: {len(rates)} families; slowest {rates[0][0]:.0f} a second ({rates[0][1]}); median "
        f"{median(r for r, _ in rates):.0f}"
    )
