"""Each family asks for its own kind of proof."""

from rasero.core.records import Json
from rasero.protocols.scheduling import prover


def proof_of_kind(tier: str, case: prover.Case) -> Json | None:
    """Finds a proof of this tier's kind, if there is none of a simpler kind."""
    network = case.network
    simple = prover.total_work(case) or prover.chain(case)
    if tier in ("warm-up", "search") or simple:
        return simple if tier in ("warm-up", "search") else None
    work = prover.work(case)
    if tier == "bottleneck" or work:
        return work if tier == "bottleneck" else None
    fit = prover.pack(case) or prover.energy(case)
    if tier == "fit":
        return None if prover.cannot_pack(network, list(range(len(network.names))), case.horizon) else fit
    return None if fit else prover.split(case, 2) or (prover.split(case, 3) if len(network.names) <= 12 else None)
