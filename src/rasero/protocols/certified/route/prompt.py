"""The prompt. It holds the problem and the form of the proof, and nothing that the solver found."""

from rasero.core.words import Words
from rasero.protocols.certified.route.town import Street, Town

EXAMPLE = Town([Street("p", "q", 2), Street("p", "r", 7), Street("q", "r", 3), Street("r", "s", 1)], "p", "r")
EXAMPLE_ANSWER = '{"value":5,"solution":["p","q","r"],"proof":{"labels":{"p":0,"q":2,"r":5}}}'

INSTRUCTIONS = Words(
    f"""\
Find the length of the shortest route, a route of that length, and a proof that no route is shorter. End your reply \
with one JSON object with the keys "value", "solution" and "proof".

"value" is the length of the shortest route.

"solution" lists the places of the route in order, from the start to the end. The lengths of its streets must add up \
to value.

"proof" is {{"labels": {{place: number, …}}}}, and gives places a label: a whole number that is not negative. A place \
that you leave out has value as its label. A program checks three things, which together rule out any shorter route:
- The label of the start is 0.
- The label of the end is at least value.
- For every street on the map, the labels at its two ends differ by no more than its length.
A single street that breaks this rule spoils the proof.

An example, for another problem: the streets are p–q 2, p–r 7, q–r 3 and r–s 1, and the route goes from p to r.
{EXAMPLE_ANSWER}""",
    f"""\
Encuentra la longitud de la ruta más corta, una ruta con esa longitud y una demostración de que no existe otra más \
corta. Termina tu respuesta con un único objeto JSON con las claves "value", "solution" y "proof".

"value" es la longitud de la ruta más corta.

"solution" enumera en orden los lugares de la ruta, desde el origen hasta el destino. Las longitudes de sus calles \
deben sumar value.

"proof" tiene la forma {{"labels": {{lugar: número, …}}}} y asigna a cada lugar una etiqueta: un número entero no \
negativo. Si omites un lugar, su etiqueta es value. Un programa comprueba tres condiciones, que juntas descartan \
cualquier ruta más corta:
- La etiqueta del origen es 0.
- La etiqueta del destino es mayor o igual que value.
- En cada calle del mapa, la diferencia entre las etiquetas de sus dos extremos no supera la longitud de la calle.
Una sola calle que incumpla esta regla invalida la demostración.

Un ejemplo, de otro problema: las calles son p–q 2, p–r 7, q–r 3 y r–s 1, y la ruta va de p a r.
{EXAMPLE_ANSWER}""",
)


def statement(town: Town) -> Words:
    # A name with spaces or signs is quoted, so that it cannot run into its neighbour.
    shown = {place: place if place.isalnum() else f'"{place}"' for place in town.places}
    streets = ", ".join(f"{shown[a]}–{shown[b]} {length}" for a, b, length in town.streets)
    start, end = shown[town.start], shown[town.end]
    return Words(
        f"The streets of a town are two-way, and each joins two places.\nStreets, each with its length: {streets}.\n"
        f"Start: {start}. End: {end}.",
        "Las calles de una ciudad son de doble sentido y cada una une dos lugares.\n"
        f"Calles, cada una con su longitud: {streets}.\nOrigen: {start}. Destino: {end}.",
    )
