"""The words that may stand in and around a formula."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {word: name for name, others in table.items() for word in (name, *others.split())}


FUNCTIONS = _spellings(
    {
        "sin": "sen", "cos": "", "tan": "tg", "cot": "cotg", "sec": "", "csc": "cosec", "sinh": "senh", "cosh": "",
        "tanh": "", "coth": "", "asin": "arcsin arcsen", "acos": "arccos", "atan": "arctan arctg", "acot": "arccot",
        "asec": "arcsec", "acsc": "arccsc", "asinh": "arcsinh arsinh", "acosh": "arccosh arcosh",
        "atanh": "arctanh artanh", "ln": "", "log": "", "exp": "", "abs": "Abs", "floor": "", "ceil": "ceiling",
        "max": "Max", "min": "Min", "sqrt": "", "cbrt": "", "factorial": "", "binomial": "",
    }
)  # fmt: skip
UNITS = _spellings(
    {
        "mm": "millimeters millimetres milímetros", "cm": "centimeters centimetres centímetros",
        "m": "meter meters metre metres metro metros", "km": "kilometers kilometres kilómetros",
        "in": "inch inches pulgadas", "ft": "foot feet pies", "yd": "yard yards", "mi": "mile miles millas",
        "s": "sec second seconds segundos", "ms": "milliseconds", "min": "minute minutes minutos",
        "h": "hr hour hours horas", "days": "day días", "years": "year años", "g": "gram grams gramos", "mg": "",
        "kg": "kilograms kilogramos", "lb": "pounds", "L": "liters litres litros", "mL": "ml", "mph": "",
        "rad": "radian radians radianes", "dollars": "dólares", "cents": "centavos", "euros": "", "N": "newtons",
        "J": "joules", "kJ": "", "W": "watts", "kW": "", "V": "volts", "K": "kelvin", "Hz": "", "kHz": "", "Pa": "",
        "kPa": "", "eV": "", "mol": "", "nm": "",
    }
)  # fmt: skip
UNIT_POWERS = {
    "square": "2",
    "sq": "2",
    "cuadrados": "2",
    "cuadradas": "2",
    "cubic": "3",
    "cúbicos": "3",
    "cúbicas": "3",
}
JOINING = {"or": "or", "and": "and", "o": "or", "ó": "or", "u": "or", "y": "and"}
SHORT_WORDS = _words("is es it if si no so we of de la el un en to or and not for los del est sq")
"""Words that could pass for products of letters."""
LINKS = _words(
    "is are es son be that que therefore thus hence so then answer respuesta get obtain equals tanto entonces : , "
    "measures mide"
)
"""What may come just before the formula, when words lead to it."""
HARMLESS = _words(
    "is es the la el our my nuestra answer respuesta solution solución result resultado final correct correcta exact "
    "exacto exactly exactamente value valor total unit unidad per por each simplified simplificado where donde long"
)
"""What may come straight after the formula, besides units and plural nouns."""
REASONS = _words("since because porque")
"""What starts a justification, whose numbers are no other answer."""
DOUBTS = _words(
    "or o ó not no never nor isn maybe perhaps possibly probably either if si unless except excepto salvo but pero "
    "quizá quizás vez wrong incorrect incorrecto false falso wait actually otherwise instead might could ni sino"
)
"""Words that take an answer back, or offer another."""
CHANGES = _words(
    "squared cubed times plus minus over divided multiplied factorial half halves halved twice double doubled triple "
    "third thirds quarter quarters fourths fifths tenths hundredths thousandths dozen dozens hundred hundreds thousand "
    "thousands million millions billion billions trillion negative negated root power raised reciprocal inverse less "
    "more than least most greater smaller larger above below excluding only one two three four five six seven eight "
    "nine ten zero cuadrado cubo veces más menos entre dividido mitad medios tercios cuartos doble décimas centésimas "
    "milésimas docena docenas cientos mil millón millones negativo raíz elevado inverso mayor menor uno dos tres cero"
)
"""Words that would change the value that they follow."""
