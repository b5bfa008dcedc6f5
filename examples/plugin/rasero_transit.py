"""An example package: one family of questions, and one protocol."""

from math import lcm

from rasero.plugins import FINAL_LINE, Graded, Item, Question, QuestionFamily, Settings, Words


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


FAMILIES = [QuestionFamily("transit/meeting", meeting, {"type": "closed-form"})]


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
