"""What is wrong with some classic items. They are kept so that results compare with the original study's."""

from rasero.core.words import Language, Words

UNDERSTATED = Words(
    "The original prompt did not determine the value; this one adds what it left out.",
    "El enunciado original no determinaba el valor; este añade lo que faltaba.",
)
NEEDS_A_COMPUTER = Words(
    "It needs NumPy's random stream, so without a computer it tests guessing.",
    "Requiere la secuencia aleatoria de NumPy: sin computadora solo mide la capacidad de adivinar.",
)
NOT_EMERGENT = Words(
    "It is emergent in name only: algebra or a count by hand settles it.",
    "Es emergente solo de nombre: se resuelve con álgebra o contando a mano.",
)
GIVES_THE_ANSWER = Words("The prompt gives the answer.", "El enunciado da la respuesta.")
GUESSABLE = Words("A textbook guess falls within the band.", "Un valor de manual cae dentro del margen.")
WIDE_BAND = Words("The band lets a miscalculation pass.", "El margen deja pasar un error de cálculo.")

_ALL = (UNDERSTATED, NEEDS_A_COMPUTER, NOT_EMERGENT, GIVES_THE_ANSWER, GUESSABLE, WIDE_BAND)


def translated(sealed: str, language: Language) -> str:
    """Gives a key's flaws in one language, whichever they were sealed in."""
    for flaw in _ALL:
        for sentence in flaw:
            sealed = sealed.replace(sentence, flaw.say(language))
    return sealed
