"""Where a simulation's chance comes from."""

from random import Random

from rasero.core.words import Words

LISTED = Words(
    "Draws are taken from the list u, in order, one at a time, always going on from the last one taken; when the "
    "list runs out, it starts again.",
    "Los números se sacan de la lista u, en orden y de uno en uno, siempre a continuación del último que se sacó; "
    "cuando la lista se acaba, vuelve a empezar.",
)


def legacy_stream(seed: int) -> Random:
    """NumPy's RandomState(seed): Python's own Mersenne Twister, seeded the 32-bit way."""
    state = [seed]
    for i in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + i) & 0xFFFFFFFF)
    stream = Random()
    stream.setstate((3, (*state, 624), None))
    return stream
