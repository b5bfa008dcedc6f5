"""The prompt. It holds the problem and the rules, and nothing that the solver found."""

from rasero.core.words import Words
from rasero.protocols.certified.evacuation.problem import Town

_EXAMPLE_STREETS = "p→q 5, p→r 1, q→r 2, r→z 6, q→z 1"
_EXAMPLE_ANSWER = (
    '{"value":4,"solution":[["p","q",3],["p","r",1],["q","r",2],["r","z",3],["q","z",1]],'
    '"proof":{"side":["p","q"],"sum":4}}'
)

INSTRUCTIONS = Words(
    f"""\
Find the greatest number of people a minute who can get from the start to the end, a flow that achieves it, and a \
proof that no more is possible. End your reply with one JSON object with the keys "value", "solution" and "proof". \
A program checks it. All numbers are whole and not negative.

"value" is that number of people a minute.

"solution" is a list of [from, to, flow], where flow is the people a minute who take that street.
- List each street at most once, in its own direction. A street that you leave out carries nobody.
- No flow may exceed its street's capacity.
- In all, value people a minute leave the start, and as many reach the end. At every other place, as many leave as \
enter.

"proof" is {{"side":[places],"sum":…}}. It names a set of places, the side, that everyone has to get out of.
- "side" holds the start and not the end, and lists no place twice.
- "sum" is exactly the total capacity of the streets that go from a place in the side to a place outside it. Streets \
that come into the side do not count.
- The proof succeeds if sum ≤ value.

An example, for another problem: the start is p, the end is z, and the streets are {_EXAMPLE_STREETS}.
{_EXAMPLE_ANSWER}""",
    f"""\
Halla el mayor número de personas por minuto que pueden ir del origen al destino, un flujo que lo consiga y una \
demostración de que no pueden ser más. Termina tu respuesta con un único objeto JSON con las claves "value", \
"solution" y "proof". Lo comprobará un programa. Todos los números son enteros no negativos.

"value" es ese número de personas por minuto.

"solution" es una lista de ternas [de, a, flujo], donde el flujo es el número de personas por minuto que pasan por \
esa calle.
- Escribe cada calle una vez como máximo, y en su sentido. Por las calles que omitas no pasa nadie.
- Ningún flujo puede superar la capacidad de su calle.
- En total, del origen salen value personas por minuto, y al destino llegan otras tantas. De cualquier otro lugar \
salen tantas como entran.

"proof" es {{"side":[lugares],"sum":…}}. Señala un conjunto de lugares, el lado, del que todo el mundo tiene que salir.
- "side" contiene el origen, no contiene el destino y no repite ningún lugar.
- "sum" es exactamente la capacidad total de las calles que van de un lugar del lado a un lugar de fuera. Las calles \
que entran en el lado no cuentan.
- La demostración es concluyente si sum ≤ value.

Un ejemplo, de otro problema: el origen es p, el destino es z y las calles son {_EXAMPLE_STREETS}.
{_EXAMPLE_ANSWER}""",
)


def statement(town: Town) -> Words:
    streets = ", ".join(f"{a}→{b} {capacity}" for a, b, capacity in town.streets)
    return Words(
        f"People must be evacuated from {town.start} (the start) to {town.end} (the end). They may split up and take "
        "different routes. Every street is one-way, and its capacity is the most people a minute who can take it.\n"
        f"Streets, each with its capacity: {streets}.",
        f"Hay que evacuar a la población desde {town.start} (el origen) hasta {town.end} (el destino). La gente puede "
        "repartirse entre varias rutas. Todas las calles son de sentido único, y la capacidad de cada una es el máximo "
        f"de personas por minuto que pueden pasar por ella.\nCalles, cada una con su capacidad: {streets}.",
    )
