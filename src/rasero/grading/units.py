"""The units that the grader knows by name. It tells them apart, and never converts one into another."""

import re

from rasero.core.words import folded
from rasero.grading.patterns import lazy

_NAMES = {
    "mm": "millimetre millimeter milimetro",
    "cm": "centimetre centimeter centimetro",
    "dm": "decimetre decimeter decimetro",
    "m": "metre meter metro mts",
    "km": "kilometre kilometer kilometro kms",
    "nm": "nanometre nanometer nanometro",
    "μm": "micrometre micrometer micron micra",
    "inch": "inches pulgada",
    "ft": "foot feet pie",
    "yd": "yard yarda",
    "mi": "mile milla",
    "nmi": "nautical",
    "ha": "hectare hectarea",
    "acre": "",
    "ml": "millilitre milliliter mililitro",
    "l": "litre liter litro",
    "gal": "gallon galon galones",
    "mg": "milligram miligramo",
    "g": "gram gramo gr",
    "kg": "kilogram kilogramo kilo",
    "t": "tonne ton tonelada",
    "oz": "ounce onza",
    "lb": "lbs",
    "pound": "libra",
    "ms": "millisecond milisegundo",
    "s": "second sec segundo seg",
    "min": "minute minuto mins",
    "h": "hour hr hora",
    "day": "dia",
    "week": "semana",
    "month": "mes meses",
    "year": "yr año",
    "decade": "decada",
    "century": "centuries siglo",
    "°": "degree deg grado",
    "°c": "celsius centigrade centigrado",
    "°f": "fahrenheit",
    "kelvin": "",
    "rad": "radian radianes",
    "newton": "",
    "kn": "kilonewton",
    "j": "joule julios",
    "kj": "kilojoule kilojulio",
    "ev": "electronvolt",
    "cal": "",
    "kcal": "kilocalorie kilocaloria",
    "w": "watt vatio",
    "kw": "kilowatt kilovatio",
    "wh": "",
    "kwh": "",
    "v": "volt voltio",
    "kv": "kilovolt",
    "ampere": "amp amperio",
    "ohm": "ohmio",
    "pa": "pascal pascales",
    "kpa": "kilopascal",
    "atm": "",
    "hz": "hertz hercio",
    "khz": "kilohertz",
    "mhz": "megahertz",
    "ghz": "gigahertz",
    "mol": "mole",
    "bit": "",
    "byte": "",
    "kb": "kilobyte",
    "mb": "megabyte",
    "gb": "gigabyte",
    "tb": "terabyte",
    "km/h": "kph kmh kmph",
    "mi/h": "mph",
    "cm^3": "cc",
    "¤": "",
    "usd": "dollar dolar dolares",
    "peso": "mxn cop ars clp",
    "€": "eur euro",
    "£": "gbp",
    "¥": "yen",
    "cent": "¢ centavo centimo",
}
"""Each unit's symbol and its other names, folded. A name may add an s. `¤` is a dollar sign, of any country."""

_SYMBOLS = {name + plural: symbol for symbol, names in _NAMES.items() for name in names.split() for plural in ("s", "")}
_SYMBOLS |= {symbol + "s": symbol for symbol in _NAMES if len(symbol) > 2} | {symbol: symbol for symbol in _NAMES}
_MONEY = ("¤", "usd", "peso", "€", "£", "¥", "cent")
_MAY_MEAN = {"°": ("°c", "°f", "kelvin"), "¤": ("usd", "peso"), "pound": ("lb", "£")}

PLURAL = r"[^\W\d_]{2,}s|people|children|men|women|teeth|mice|geese|sheep|fish"
"""A word for things that are counted, which stands where a unit would."""

_POWER_BEFORE = r"(?:(?P<before>square|sq\b\.?|cubic|cu\b\.?) ++)?"
_DEGREES = r"(?:(?:degrees?|grados?) ++(?=celsius|centigrad|fahrenheit|kelvin))?"
_NAME = r"(?P<name>° *+[cf]\b|[°¤€£¥¢]|[^\W\d_]++)"
_POWER_AFTER = r"(?: *+\^ *+\(?(?P<raised>-?\d)\)?|(?P<stuck>-?[123])\b| ++(?P<after>cuadrad|cubic)[oa]s?\b)?"
_FACTOR = lazy(rf" *+{_POWER_BEFORE}{_DEGREES}{_NAME}{_POWER_AFTER}")
_JOINT = lazy(r" *+(?P<over>/|(?:per|por|an?)\b)| *+·| (?=[a-z]{1,3}\^?\(?-\d)")
_MOST_FACTORS = 4


def unit_at(text: str, start: int = 0) -> tuple[str | None, int]:
    """Reads the known unit that starts there in a folded text, such as `km/h`, and gives where it ends."""
    unit, end, at, over = "", start, start, False
    for _ in range(_MOST_FACTORS):
        factor = _FACTOR.match(text, at)
        if not factor or not (symbol := _SYMBOLS.get(factor["name"].replace(" ", ""))):
            break
        power = _power(factor) * (-1 if over else 1)
        unit += ("/" if power < 0 else "·" if unit else "") + symbol + (f"^{abs(power)}" if abs(power) != 1 else "")
        end = factor.end()
        if not (joint := _JOINT.match(text, end)):
            break
        at, over = joint.end(), bool(joint["over"])
    return unit or None, end


def _power(factor: re.Match[str]) -> int:
    if word := factor["before"] or factor["after"]:
        return 2 if word.startswith(("sq", "cua")) else 3
    return int(factor["raised"] or factor["stuck"] or 1)


def unit_named(name: str) -> str | None:
    """Gives the symbol of a unit that is known in whole, or `percent` or `share`."""
    if name in ("percent", "share"):
        return name
    name = folded(name.strip().replace("$", "¤"))
    unit, end = unit_at(name)
    return unit if end == len(name) else None


def differ(one: str, other: str) -> bool:
    """Says whether two known units cannot be the same. A price may leave out what it is for: `$18 per day`."""
    (top, _, bottom), (other_top, _, other_bottom) = one.partition("/"), other.partition("/")
    alike = top == other_top or other_top in _MAY_MEAN.get(top, ()) or top in _MAY_MEAN.get(other_top, ())
    return not alike or (bottom != other_bottom and not (top in _MONEY and not (bottom and other_bottom)))


def shown(unit: str) -> str:
    return {"percent": "%", "°c": "°C", "°f": "°F"}.get(unit, unit.replace("¤", "$"))
