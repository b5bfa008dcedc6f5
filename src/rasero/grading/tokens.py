"""The vocabulary of an answer line, in English and Spanish, and the line cut into tokens."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from rasero.core.words import Language
from rasero.grading.numerals import NUMERAL, readings
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered


class Kind(Enum):
    NUMBER = auto()
    SIGN = auto()
    PERCENT = auto()
    SCALE = auto()
    EQUALS = auto()
    VERB = auto()  # "is": acts as an equals sign before a number
    STOP = auto()  # what follows is a remark
    BECAUSE = auto()  # the same, and the remark may hold equations
    FILLER = auto()  # approximation, articles, currency
    LINK = auto()  # a preposition: "42 cells after 50 steps"
    OR = auto()
    MAYBE = auto()
    AND = auto()
    IF = auto()
    NOT = auto()
    BOUND = auto()
    OPERATOR = auto()
    WORD = auto()
    BRACKET = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    attached: bool = False
    """No space separates it from the token before."""
    inside: tuple["Token", ...] = ()
    start: int = 0
    end: int = 0


Line = Sequence[Token]


class Value(NamedTuple):
    readings: list[Fraction]
    percent: bool
    unit: str | None = None
    """Its symbol, if the grader knows it."""
    name: str | None = None
    """The x of `x = 12`."""
    exact: Fraction | None = None
    """The fraction of `40/3 ≈ 13.33`."""
    head: str = ""
    tail: str = ""
    """What the answer says before and after the number."""


MAX_TOKENS = 1_000
"""A longer line is no answer, since its end could take its value back."""

SCALES = {
    name: 10**power
    for power, names in {
        2: "hundred cientos",
        3: "thousand thousands mil miles_de k",
        6: "million millions millon millones mill",
        9: "billion billions bn millardo millardos",
        12: "trillion trillions billon billones",
    }.items()
    for name in names.split()
}

_VOCABULARY = {
    Kind.SIGN: "+ - minus negative",
    Kind.PERCENT: "% percent per_cent pct por_ciento por_cien porciento",
    Kind.SCALE: " ".join(SCALES),
    Kind.EQUALS: "= ≈ → ≡ : ~ equals equal_to igual_a equivale_a",
    Kind.VERB: "is are was were be gives yields es son era sera seran seria serian hay da queda quedan vale mide "
    "resulta tiene has gana ganan cuesta cuestan tarda tardan faltan sobran pesa recorre",
    Kind.STOP: ". , ; — | …",
    Kind.BECAUSE: "because since where which assuming using given rounded i.e that_is confidence confianza porque pues "
    "ya_que donde que suponiendo usando dado redondeado redondeada redondeando es_decir o_sea",
    Kind.FILLER: "about approx approximately around roughly nearly almost circa ca exactly precisely just only some "
    "close_to or_so more_or_less estimated the an total aprox aproximadamente aproximado aproximada alrededor_de "
    "alrededor_del cerca_de cerca_del en_torno_a en_torno_al mas_o_menos casi unos unas un una el la los las "
    "exactamente justo solo so therefore por_lo_tanto entonces usd us eur gbp mxn mx cop ars clp pen brl r "
    "answer respuesta indeed efectivamente a_total_of total_de",
    Kind.LINK: "after in for per from at of within when with on tras despues en para desde de del al con cuando "
    "por_cada",
    Kind.OR: "or either ± o u o_bien alternatively alternativamente between entre",
    Kind.MAYBE: "maybe may probably likely probablemente alternative alternativa otherwise also tambien but pero "
    "aunque perdon sorry meant i_mean digo mejor_dicho si_no perhaps possibly could might actually wait correction "
    "quiza quizas tal_vez acaso posiblemente podria puede a_lo_mejor espera corrijo en_realidad",
    Kind.AND: "and to through y a hasta &",
    Kind.IF: "if depending si segun ?",
    Kind.NOT: "not no never cannot isn't can't nunca ni imposible impossible ≠ unable depends depende undefined "
    "unknown indeterminate indeterminado indefinido desconocido wrong incorrect incorrecto",
    Kind.BOUND: "< > ≤ ≥ bound cota at_least at_most more_than less_than greater_than fewer_than or_more or_less "
    "or_fewer or_greater or_higher or_lower up_to al_menos por_lo_menos como_minimo como_maximo mas_de menos_de "
    "mayor_que menor_que o_mas o_menos and_up onwards en_adelante",
    Kind.OPERATOR: "× · ÷ ^ √ ∛ ∞ π ‰ ! / ⌈ ⌊ out_of de_cada raised third tercio sqrt pi squared cubed factorial root "
    "plus divided mod modulo log ln exp half halves thirds quarters fifths tenths dozen dozens and_a_half raiz elevado "
    "al_cuadrado al_cubo dividido y_medio y_media y_cuarto tercios quintos docena docenas negativo "
    "cos tan doubled tripled halved times_the veces_el veces_la menos_el menos_la mas_el mas_la below_zero bajo_cero "
    "quarter fourths sixths sevenths eighths ninths elevenths twelfths sixteenths twentieths tenth hundredth "
    "hundredths thousandth thousandths millionth millionths billionths tens hundreds lakh lakhs crore crores "
    "medios cuartos sextos septimos octavos novenos decimo decimos decima decimas centesimo centesimos centesima "
    "centesimas milesimo milesimos milesima milesimas millonesima millonesimas decena decenas centena centenas "
    "centenar centenares millar millares and_a_quarter and_a_third y_pico y_tantos por_mil basis_points "
    "its_multiples their_multiples sus_multiplos",
}
_KINDS = {word: kind for kind, words in _VOCABULARY.items() for word in words.split()}
_COMPOUNDS = [word for word in _KINDS if len(word) > 1 and not word.isalpha()]
_PHRASES = "|".join(re.escape(word).replace("_", " ") for word in sorted(_COMPOUNDS, key=len, reverse=True))
_TOKEN = lazy(
    rf"(?P<number>{NUMERAL})"
    rf"|(?:{_PHRASES})\b"
    r"|(?P<word>\\?[^\W\d_]\w*+(?: *+\^ *+\(?-?\d++\)?|-[123]\b)?)"  # km2, s^2 and x_40 are single words
    r"|(?<=\d):(?=\d)(?P<ratio>)"
    r"|(?P<unit_joint>(?<![\d ])[/·] *+[^\W\d_]\w*+(?:\^\(?-?\d\)?)?"
    r"|[/·] *+(?=[^\W\d_]{2}|[mshd]\b)|(?<=[^\W\d])/(?=\())"
    r"|(?P<ellipsis>\.{3,}+)|[<>!]=|\S"
)
_TWO_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "...": "…"}
_ABBREVIATIONS = ("approx", "aprox", "ca", "i.e", "sq", "cu")
_FRACTION = lazy(r"(?:(\d{1,3}) )?([1-9]\d{0,8})/(\d{1,9})")
"""With its whole part where that looks like a group of digits, as in `5 125/128`."""


def tokens(text: str) -> list[Token]:
    """Cuts a text that is `spelt_out`. An outermost bracket is one token. Quotes, emoji and currency are dropped."""
    line: list[Token] = []
    inside: list[Token] = []
    depth, end, opened, attached, previous = 0, -1, 0, False, ""
    for count, match in enumerate(_TOKEN.finditer(text)):
        if count == MAX_TOKENS:
            raise Unanswered("not_a_value")
        word = _TWO_SIGNS.get(match[0], match[0])
        if word in "([":
            if not depth:
                inside, opened, attached = [], match.start(), match.start() == end
            depth += 1
        elif word in ")]":
            if depth == 1:
                line.append(Token(Kind.BRACKET, "", attached, tuple(inside), opened, match.end()))
            depth = max(0, depth - 1)
        elif (kind := _kind(match, word)) and not (word == "." and previous in _ABBREVIATIONS):
            name = word if kind is Kind.NUMBER else word.replace(" ", "_")
            _append(inside if depth else line, Token(kind, name, match.start() == end, (), *match.span()), text)
        elif not (word == '"' and match.start() == end and "/" in previous):  # the quote that closes a fraction
            continue
        end, previous = match.end(), word
    if depth:
        line.append(Token(Kind.BRACKET, "", attached, tuple(inside), opened, len(text)))
    return line


def _append(line: list[Token], token: Token, text: str) -> None:
    """Adds a token, joining a proper fraction to the whole number before it: `5 3/4`."""
    if token.kind is Kind.NUMBER and (parts := _FRACTION.fullmatch(token.text)) and int(parts[2]) < int(parts[3]):
        if parts[1]:
            token = token._replace(text=token.text.replace(" ", "_"))
        elif line and line[-1].text.isdecimal() and not text[line[-1].end : token.start].strip(' "'):
            whole = line.pop()
            token = whole._replace(text=f"{whole.text}_{token.text}", end=token.end)
    line.append(token)


def _kind(match: re.Match[str], word: str) -> Kind | None:
    if match.lastgroup == "number":
        return Kind.NUMBER
    if match.lastgroup == "unit_joint":
        return None
    if match.lastgroup == "ratio" or (word.startswith("\\") and len(word) > 1):
        return Kind.OPERATOR
    if kind := _KINDS.get(word.replace(" ", "_")):
        return kind
    if match.lastgroup == "word":
        return Kind.OPERATOR if re.search("ill(?:ions?|on|ones)$", word) else Kind.WORD  # a scale, and no unit
    return Kind.OPERATOR if len(word) == 1 and unicodedata.category(word) == "Sm" and word not in "∴∎" else None


def numbers_in(line: Line) -> list[int]:
    return [i for i, token in enumerate(line) if token.kind is Kind.NUMBER]


def starts_value(line: Line) -> bool:
    rest = [
        t
        for t in line
        if t.kind not in (Kind.FILLER, Kind.SIGN, Kind.EQUALS, Kind.MAYBE) and t.text not in ("a", "de", "of")
    ]
    return bool(rest) and rest[0].kind is Kind.NUMBER


def value_at(line: Line, at: int, language: Language | None = None) -> tuple[Value, int]:
    """Gives the number there, with its scale words and percent sign, and where they end."""
    scale, end = 1, at + 1
    while end < min(len(line), at + 3) and line[end].kind is Kind.SCALE:
        scale *= SCALES[line[end].text]
        end += 1
    percent = any([inner.kind for inner in token.inside or [token]] == [Kind.PERCENT] for token in line[end : end + 1])
    values = readings(line[at].text, language)
    return Value(values if scale == 1 else [scale * value for value in values], percent), end + percent
