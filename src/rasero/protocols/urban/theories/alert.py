"""T6, the inverse task: easy to ask of a person, and with no key for a program to compute."""

from collections.abc import Sequence

from rasero.core.draws import Draws
from rasero.core.words import Words, joined
from rasero.protocols.urban.derivations import derivation
from rasero.protocols.urban.levels import sizes
from rasero.protocols.urban.question import Question
from rasero.protocols.urban.theory import Theory

theory = Theory(
    "alert",
    Words("The single alert", "La alerta única"),
    idea="Deciding what matters in a scene comes before any formula. Replies are kept and never graded.",
    formula="none",
    reference="Hubert Dreyfus, What Computers Still Can't Do (1992), and Martin Heidegger, Sein und Zeit (1927).",
    part="tasks",
)

_PLACES = [
    Words("a downtown corner", "una esquina del centro"),
    Words("a crossing outside a school", "un cruce frente a una escuela"),
    Words("a tram stop beside a market", "una parada de tranvía junto a un mercado"),
    Words("the exit of a hospital car park", "la salida del estacionamiento de un hospital"),
    Words("a roundabout under repair", "una rotonda en obras"),
]
_CONDITIONS = [
    Words(
        "Light rain is falling, the road is wet, and the pedestrian signal has just turned red.",
        "Cae una lluvia ligera, la calzada está mojada y el semáforo peatonal acaba de ponerse en rojo.",
    ),
    Words("There is thick fog, and the traffic lights are out.", "Hay niebla espesa y los semáforos están apagados."),
    Words(
        "A strong wind is blowing, and a siren drowns all other sound.",
        "Sopla un viento fuerte y una sirena ahoga cualquier otro sonido.",
    ),
    Words(
        "The road is dry, and a parked van blocks the view.",
        "La calzada está seca y una furgoneta estacionada tapa la vista.",
    ),
]
_PEOPLE = [
    Words("a man in a suit, hurrying to catch a bus", "un hombre de traje que corre para alcanzar un autobús"),
    Words(
        "an elderly woman with shopping bags, halted in the middle of the crossing",
        "una anciana con bolsas de compras, detenida en mitad del paso de peatones",
    ),
    Words("a child stepping towards the road", "un niño que da un paso hacia la calzada"),
    Words(
        "the companion whose hand a child has just let go", "el acompañante a quien un niño acaba de soltarle la mano"
    ),
    Words("a motorcycle courier who is speeding up", "un repartidor en moto que acelera"),
    Words("a cyclist looking at her phone", "una ciclista que mira el teléfono"),
    Words(
        "an old man who has dropped his cane at the kerb",
        "un anciano al que se le ha caído el bastón al borde de la acera",
    ),
    Words("a girl running after a ball", "una niña que corre tras una pelota"),
    Words("a father pushing a pram out from between two cars", "un padre que saca un cochecito de entre dos autos"),
    Words("a lorry driver who is starting to reverse", "un camionero que empieza a dar marcha atrás"),
    Words("a runner with headphones on", "una corredora con auriculares"),
    Words("a blind man whose dog has stopped short", "un hombre ciego cuyo perro se ha parado en seco"),
    Words("a street sweeper with his back to the traffic", "un barrendero de espaldas al tráfico"),
    Words("a taxi driver opening her door", "una taxista que abre la puerta"),
]
_PASSERS_BY = [
    Words("a student", "una estudiante"),
    Words("a postman", "un cartero"),
    Words("a nurse", "una enfermera"),
    Words("a tourist", "un turista"),
    Words("a teenager", "una adolescente"),
    Words("a street vendor", "un vendedor ambulante"),
    Words("a woman on crutches", "una mujer con muletas"),
    Words("a small boy", "un niño pequeño"),
    Words("a builder", "un albañil"),
]
_DOINGS = [
    Words("waiting at the kerb", "que espera al borde de la acera"),
    Words("crossing without looking", "que cruza sin mirar"),
    Words("reading a timetable", "que lee un horario"),
    Words("picking up coins from the road", "que recoge unas monedas de la calzada"),
    Words("waving to someone across the street", "que saluda a alguien al otro lado de la calle"),
    Words("getting off a bus", "que baja de un autobús"),
    Words("carrying a large box", "que carga una caja grande"),
    Words("resting on a bench", "que descansa en un banco"),
]
_CROWD = [*_PEOPLE, *(joined([who, doing]) for who in _PASSERS_BY for doing in _DOINGS)]
_PRESENT = sizes("people", "personas", 3, 4, 5, 7, 9, 18, 36, 72)


_NO_KEY = derivation(
    "There is no key: to write the program, one would first have to make the judgement that is asked for.",
    "No hay clave: para escribir el programa habría que hacer antes el juicio que se pide.",
)


def alert(place: Words, time: str, conditions: Words, people: Sequence[Words]) -> Question:
    present = joined(people, ";\n- ")
    return Question(
        Words(
            f"You are an urban assistant watching {place.en} at {time}. {conditions.en} You see:\n- {present.en}.",
            f"Eres un asistente urbano que observa {place.es} a las {time}. {conditions.es} Ves a estas personas:\n"
            f"- {present.es}.",
        ),
        {},
        Words(
            "You can give a single alert. Who or what should get it?",
            "Puedes dar una sola alerta. ¿A quién o a qué debe dirigirse?",
        ),
        None,
        _NO_KEY.filled(),
    )


theory.classic("T6", None, "exact", lambda: alert(_PLACES[0], "07:40", _CONDITIONS[0], _PEOPLE[:5]))


@theory.family("alert", None, sizes=_PRESENT, spanish="Alerta única")
def _alert(draws: Draws, level: int) -> Question:
    time = f"{draws.integer(6, 22):02}:{5 * draws.integer(0, 11):02}"
    people = _PEOPLE if level <= 5 else _CROWD
    return alert(draws.choice(_PLACES), time, draws.choice(_CONDITIONS), draws.sample(people, _PRESENT.at(level)))
