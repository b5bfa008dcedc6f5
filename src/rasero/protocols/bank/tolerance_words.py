"""The parts of a tolerance, in English and Spanish. Patterns match text with no case or accents."""

from rasero.grading.tokens import SCALES
from rasero.protocols.bank.notation import NUMBER


def _any_of(phrases: str) -> str:
    """Gives a pattern for whole phrases. Spaces separate them, and _ stands for a space inside one."""
    longest_first = sorted(phrases.split(), key=len, reverse=True)
    return rf"(?:{'|'.join(longest_first).replace('_', ' ')})(?![^\W\d])"


SIGN = r"±|\+ ?/? ?[-−–]|\\pm"
SPELT_SIGN = _any_of("plus_or_minus plus/minus within mas_o_menos mas/menos mas_menos")
LABEL = rf"{_any_of('tolerance tolerancia margin margen error')}(?: of| de|:)?"
CURRENCY = r"(?:us ?)?[$€£]"
VALUE = rf"[~≈]? ?(?:{CURRENCY} ?)?(?P<number>[-+−]?{NUMBER})"

STORED = rf"(?P<kind>abs|rel) ?: ?(?P<number>{NUMBER})"
EXACT = (
    r"(?:(?:igualdad|valor|coincidencia|entero|respuesta) )?exact(?:amente|ly|[oa])?"
    r"(?: (?:match|value|equality|determinista))*+\b"
)

PERCENT = r"\\?%|" + _any_of("percent per_cent pct por_ciento por_cien porciento")
POINTS = r"p\. ?p\b\.?|" + _any_of("pp percentage[_-]points? (?:percent|%)_?points? (?:puntos?|pts?)_porcentual(?:es)?")

_MANNER = r"[(,;:—-]? ?(?:(?:de |of )?(?:error|tolerancia|margen|en terminos|en valor|in) )?"
RELATIVE = rf"{_MANNER}(?:relativ\w*+|rel\b\.?)(?: (?:error|tolerance|terms)\b)?\)?"
ABSOLUTE = rf"{_MANNER}(?:absolut\w*+|abs\b\.?)(?: (?:error|tolerance|terms)\b)?\)?"

AROUND = "@|" + _any_of(
    "en_?torno_(?:al?|del?) alrededor_del? (?:con_)?respecto_(?:al?|del?) centrad[oa]_en cerca_del? "
    "around near cent(?:re|ere)d_(?:on|at|around) with_respect_to"
)
OF = _any_of("de del sobre of about")
"""These lead to a centre, but also turn up in any remark."""

UNIT_WORD = (
    r"(?:[/·] ?)?(?:[^\W\d]|[°$€£])(?:[\w°$€£]|\^\(?[-−]?\d\)?|[-−](?=\w)|\.?[/·*](?=[^\W\d]|\()|\(\w[\w·* ]*\))*+"
)
ABBREVIATION = rf"\.(?= (?:{AROUND})| ?[(/]| per | por )"
CONNECTIVE = _any_of(
    "if when because since as due after for with to and or the si cuando porque pues segun tras para con a al y o u "
    "en_el en_la en_cada in_the in_each"
)
"""A word that ends a unit, and starts a remark."""

SCALE = _any_of(" ".join(SCALES)) + "(?! ?=)"
NOT_A_UNIT = _any_of(
    " ".join(SCALES)
    + " decimals? decimal(?:es)? digits? digitos? cifras? sig significant figures? dp sf ulps? sigmas? σ sd "
    "standard_(?:deviation|error)s? desviacion(?:es)? errores_estandar orders?_of orden(?:es)?_de "
    "tenths? hundredths? thousandths? decimas? centesimas? milesimas? dozens? docenas? per_?mille "
    "basis_points? puntos?_basicos?"
)
"""A word that makes the number something other than a distance from the answer."""

_MEASURES = {
    "km": "kilometers? kilometres? kilometros?",
    "m": "meters? metres? metros?",
    "cm": "centimeters? centimetres? centimetros?",
    "mm": "millimeters? millimetres? milimetros?",
    "mi": "miles? millas?",
    "ft": "feet foot pies?",
    "ha": "hectares? hectareas?",
    "kg": "kilos? kilograms? kilogramos?",
    "g": "grams? gramos?",
    "mg": "milligrams? miligramos?",
    "l": "liters? litres? litros?",
    "ml": "milliliters? millilitres? mililitros?",
    "ms": "milliseconds? milisegundos?",
    "s": "secs? seg seconds? segundos?",
    "min": "mins minutes? minutos?",
    "h": "hrs? hours? horas?",
    "days": "day dias?",
    "months": "month mes meses",
    "years": "year años?",
    "wh": "",
    "kwh": "",
    "usd": "dollars? dolar(?:es)?",
    "eur": "euros?",
    "cents": "cent centavos? centimos?",
}
MEASURES = {symbol: _any_of(f"{symbol} {names}") for symbol, names in _MEASURES.items()}
"""Units that are told apart, so that ±250 m around 4 km is not read as 4 ± 250."""
