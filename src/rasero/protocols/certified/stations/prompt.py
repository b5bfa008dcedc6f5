"""The prompt. It holds the problem and the proof language, and nothing that the solver found."""

from rasero.core.words import Words
from rasero.protocols.certified.stations.checker import MAX_DEPTH, MAX_STEPS
from rasero.protocols.certified.stations.problem import Problem

EXAMPLE = Problem({"P": ["x", "y"], "Q": ["y", "z"], "R": ["x", "z"]})
EXAMPLE_ANSWER = (
    '{"value":2,"solution":["P","Q"],"proof":{"rule":"weights","weights":{"x":1,"y":1,"z":1},"cap":2,"sum":3}}'
)
EXAMPLE_SPLIT = (
    '{"rule":"split","site":"P","open":{"rule":"weights","weights":{"z":1},"cap":1,"sum":1},'
    '"closed":{"rule":"weights","weights":{"x":1,"y":1},"cap":1,"sum":2}}'
)

_EN = """\
Find the smallest number of sites to open so that every district is covered by at least one of them, a choice of \
sites that achieves it, and a proof that fewer are not enough. End your reply with one JSON object with the keys \
"value", "solution" and "proof".

"value" is that number. "solution" lists exactly that many sites, with no repeats.

"proof" is one step, which may hold others. A program checks it, and a single false number spoils it. All numbers \
are whole and not negative. At first every site is free. Inside a split, some sites are opened, some are closed and \
the others are free. A district is left if no opened site covers it.

There are three kinds of step.
{{"rule":"weights","weights":{{district:weight,…}},"cap":…,"sum":…}}
  List only districts that are left; any that you omit weigh 0. sum is exactly the total of the weights. cap is at \
least 1, and for every free site the weights of the districts that it covers add up to cap or less. So at least \
sum / cap more sites are needed. The step holds if (number of opened sites) + (sum / cap, rounded up) ≥ value.
{{"rule":"unreachable","district":…}}
  It holds if the district is left and no free site covers it, so that this case has no cover.
{{"rule":"split","site":…,"open":step,"closed":step}}
  The site must be free. It is opened for the step in "open", and closed for the step in "closed". The split holds \
if both steps do. A proof may have up to {steps} steps, with up to {depth} splits one inside another.

An example, for another problem: P covers x and y; Q covers y and z; R covers x and z.
{answer}
This proof would also hold:
{split}"""

_ES = """\
Encuentra el menor número de sitios que hay que abrir para que cada distrito quede cubierto por al menos uno de \
ellos, una elección de sitios que lo consiga y una demostración de que no basta con menos. Termina tu respuesta con \
un único objeto JSON con las claves "value", "solution" y "proof".

"value" es ese número. "solution" es una lista con exactamente esa cantidad de sitios, sin repetir ninguno.

"proof" es un solo paso, que puede contener otros. Un programa comprueba la demostración, y un solo número falso la \
invalida. Todos los números son enteros no negativos. Al principio todos los sitios están libres. Dentro de una \
división en casos ("split"), unos sitios están abiertos, otros cerrados y los demás libres. Un distrito está \
pendiente si no lo cubre ningún sitio abierto.

Hay tres clases de paso.
{{"rule":"weights","weights":{{distrito:peso,…}},"cap":…,"sum":…}}
  Incluye solo distritos pendientes; los que omitas pesan 0. sum es exactamente el total de los pesos. El tope, cap, \
es al menos 1, y los pesos de los distritos que cubre cada sitio libre suman como mucho cap. Por tanto, hacen falta \
al menos sum / cap sitios más. El paso es válido si (número de sitios abiertos) + (sum / cap, redondeado hacia \
arriba) ≥ value.
{{"rule":"unreachable","district":…}}
  Es válido si el distrito está pendiente y no lo cubre ningún sitio libre, de modo que este caso no tiene solución.
{{"rule":"split","site":…,"open":paso,"closed":paso}}
  El sitio debe estar libre. Queda abierto para el paso de "open" y cerrado para el de "closed". La división es \
válida si lo son ambos pasos. Una demostración puede tener hasta {steps} pasos y hasta {depth} divisiones anidadas.

Un ejemplo, de otro problema: P cubre x, y; Q cubre y, z; R cubre x, z.
{answer}
También valdría esta demostración:
{split}"""

INSTRUCTIONS = Words(
    *(text.format(answer=EXAMPLE_ANSWER, split=EXAMPLE_SPLIT, steps=MAX_STEPS, depth=MAX_DEPTH) for text in (_EN, _ES))
)


def statement(problem: Problem) -> Words:
    lines = "\n".join(f"{site}: {', '.join(covered)}" for site, covered in problem.sites.items())
    sites, districts = len(problem.sites), len(problem.districts)
    return Words(
        f"A city has {districts} districts, and {sites} sites where it can open a fire station. "
        f"Each line gives a site and the districts that it covers.\n{lines}",
        f"Una ciudad tiene {districts} distritos y {sites} sitios donde puede abrir una estación de bomberos. "
        f"Cada línea indica un sitio y los distritos que cubre.\n{lines}",
    )
