"""The tables on what several attempts are worth."""

from collections.abc import Iterator

from rasero.analysis.repeat_types import AtK, MajorityVote, Repeats
from rasero.core.words import Voice
from rasero.document import Block, Cell, Table
from rasero.reporting.accuracy.cells import scored_link
from rasero.reporting.accuracy.overview import Subjects, ranked

_MOST_KS = 5


def repeat_tables(subjects: Subjects, t: Voice) -> Iterator[Block]:
    """Gives pass@k and the share right in all k, then the majority vote."""
    repeats = {name: subject["repeats"] for name, subject in ranked(subjects).items() if subject["repeats"]}
    names = {
        name: Cell(t.subject(name, subjects[name]["exploratory"]), scored_link(name, subjects[name]))
        for name in repeats
    }
    items, left_out = t("Items", "Ítems"), t("Left out", "Excluidos")
    if at_k := [_at_k_row(names[name], at, t) for name, figures in repeats.items() for at in _shown(figures)]:
        columns = [t("Subject", "Sujeto"), "k", "pass@k", t("All k right", "Acierta los k"), items, left_out]
        note = t(
            "pass@k is the chance that at least one of k attempts is right, by the unbiased estimator. An item is "
            "left out where missing or failed calls leave it with fewer than k attempts.",
            "pass@k es la probabilidad de acertar al menos uno de k intentos, según el estimador insesgado. Un ítem "
            "se excluye si, por llamadas que faltan o fallaron, tiene menos de k intentos.",
        )
        yield Table(t("What more attempts give", "Qué aportan más intentos"), columns, at_k, note)
    if votes := [_vote_row(names[name], vote, t) for name, figures in repeats.items() if (vote := figures["majority"])]:
        columns = [t("Subject", "Sujeto"), t("Accuracy", "Acierto"), t("Ties", "Empates"), left_out]
        note = t(
            "The commonest value among an item's attempts is its answer, however it is written. A tie is a miss, and "
            "a reply with no answer casts no vote. An item is left out if any of its calls is missing or failed.",
            "La respuesta a un ítem es el valor más repetido entre sus intentos, se escriba como se escriba. Un "
            "empate es un fallo, y una respuesta sin valor no vota. Un ítem se excluye si alguna de sus llamadas "
            "falta o falló.",
        )
        yield Table(t("Majority vote", "Voto por mayoría"), columns, votes, note)


def _shown(repeats: Repeats) -> list[AtK]:
    """Picks the first and the last k, and a few between."""
    *earlier, last = repeats["at_k"]
    if len(earlier) >= _MOST_KS:
        earlier = [at for at in earlier if at["k"] in (1, 2, 5, 10, 100)]
    return [*earlier, last]


def _at_k_row(name: Cell, at: AtK, t: Voice) -> list[Cell | str]:
    shares = t.percent(at["pass_at_k"]), t.percent(at["all_right"])
    return [name, str(at["k"]), *shares, str(at["items"]), _left_out(at["left_out"])]


def _vote_row(name: Cell, vote: MajorityVote, t: Voice) -> list[Cell | str]:
    accuracy = Cell(t.percent(vote["accuracy"]), aside=t.out_of(vote["correct"], vote["items"]))
    return [name, accuracy, str(vote["ties"]), _left_out(vote["left_out"])]


def _left_out(count: int) -> Cell:
    return Cell(str(count), "#omissions" if count else None)
