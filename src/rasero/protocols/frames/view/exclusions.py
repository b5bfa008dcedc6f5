"""Why a subject is kept, flagged or excluded, in words."""

from collections.abc import Iterator

from rasero.core.words import Words, joined
from rasero.protocols.frames.analysis.exclusions import Departures, Exclusion
from rasero.protocols.frames.design import MAX_TOKENS, TEMPERATURE


def exclusion_reason(exclusion: Exclusion) -> Words:
    if exclusion == "unreachable":
        return Words("It could not be reached by API.", "No se pudo acceder a él por API.")
    return exclusion


def standing(exclusion: Exclusion | None, departures: Departures) -> Words:
    if exclusion:
        return joined([Words("Excluded.", "Excluido."), exclusion_reason(exclusion)])
    if flagged := list(_flags(departures)):
        return joined([Words("Kept, flagged.", "Incluido, con aviso."), *flagged])
    return Words("Kept.", "Incluido.")


def _flags(departures: Departures) -> Iterator[Words]:
    if departures.no_anchor:
        yield Words(
            "It runs at the provider's default temperature, and has no anchor.",
            "Usa la temperatura por defecto del proveedor y no tiene ancla.",
        )
    if departures.other_temperature:
        yield Words(f"Its temperature is not {TEMPERATURE}.", f"Su temperatura no es {TEMPERATURE}.")
    if (cap := departures.other_cap) is not None:
        yield Words(
            f"Its output cap is {cap} tokens, not {MAX_TOKENS}.",
            f"Su límite de salida es de {cap} tokens, no {MAX_TOKENS}.",
        )
