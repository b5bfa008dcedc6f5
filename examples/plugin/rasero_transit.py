"""An example package: a family of questions, a family that judges its own items, and a protocol."""

import re
from collections import Counter
from math import lcm

from rasero.plugins import (
    FINAL_LINE,
    Family,
    Graded,
    Item,
    Question,
    QuestionFamily,
    Settings,
    Unanswered,
    Verdict,
    Words,
    final_text,
)


def meeting(draws, level):
    headways = draws.integers(3, 99, level + 1)
    return Question(
        Words(
            "Some bus lines leave together. The list h has the minutes between the buses of each.",
            "Unas líneas de autobús salen a la vez. La lista h da los minutos entre los autobuses de cada una.",
        ),
        {"h": headways},
        Words("In how many minutes do they next leave together?", "¿En cuántos minutos vuelven a salir a la vez?"),
        value=lcm(*headways),
        derivation=f"lcm({', '.join(map(str, headways))})",
    )


class ExactFare(Family):
    """Any tokens that add up to the fare are right, so no single value could be the key."""

    name = "transit/exact-fare"

    def compose(self, draws, level, language):
        tokens = draws.integers(11, 99, 3 * level + 3)
        fare = sum(draws.sample(tokens, level + 1))
        listed = ", ".join(map(str, tokens))
        prompt = Words(
            f"Your tokens are worth {listed}. Choose some that pay a fare of exactly {fare}, and write their values "
            f"joined by +.\n\n{FINAL_LINE.en}",
            f"Tus fichas valen {listed}. Elige algunas que paguen un pasaje de exactamente {fare} y escribe sus "
            f"valores unidos por +.\n\n{FINAL_LINE.es}",
        )
        return prompt, {"tokens": tokens, "fare": fare}, {}

    def judge(self, item, reply):
        answer = final_text(reply)
        addition = re.fullmatch(r"(\d{1,9}(?: *\+ *\d{1,9})*)(?: *= *\d+)?\.?", answer)
        if not addition:
            raise Unanswered("not_a_value")
        paid = [int(token) for token in addition[1].split("+")]
        if Counter(paid) - Counter(item.key["tokens"]):
            return Verdict("incorrect", Words("uses a token that is not there", "usa una ficha que no hay"), answer)
        total, fare = sum(paid), item.key["fare"]
        note = Words(f"pays {total} for a fare of {fare}", f"paga {total} por un pasaje de {fare}")
        return Verdict("correct" if total == fare else "incorrect", note, answer, details={"tokens_used": len(paid)})


FAMILIES = [QuestionFamily("transit/meeting", meeting, {"type": "closed-form"}), ExactFare()]


class LettersOptions(Settings):
    stations: list[str] = ["Chapultepec", "Tacubaya"]


class Letters(Graded[LettersOptions]):
    title = Words("Letters in station names", "Letras en nombres de estaciones")
    Options = LettersOptions

    def items(self, seed):
        language = self.study.language
        for station in self.options.stations:
            question = Words(f"How many letters has {station}?", f"¿Cuántas letras tiene {station}?")
            key = {"truth": str(sum(map(str.isalpha, station))), "tolerance": "exact"}
            yield Item(station, f"{question.say(language)}\n\n{FINAL_LINE.say(language)}", key)
