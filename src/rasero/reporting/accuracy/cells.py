"""The cells of the tables of accuracy, and links that open just the replies that a cell counts."""

from rasero.analysis.accuracy_types import Counts, ScoredSubject, Tally
from rasero.analysis.tally import so_far
from rasero.core.records import UNASKED
from rasero.core.words import Numeric, Voice
from rasero.document import Cell, replies_link


def scored_link(name: str, figures: ScoredSubject, /, **wanted: object) -> str:
    """Leads to a subject's replies, without those that are not graded, are missing or failed."""
    narrowed: dict[str, object] = {}
    if figures["total"] < figures["planned"]:
        narrowed["verdict"] = list(figures["verdicts"])
    if figures["so_far"]:
        narrowed["status"] = [status for status in figures["statuses"] if status not in UNASKED]
    return replies_link(**({"subject": name} | narrowed | wanted))


def count_cell(count: int, **wanted: object) -> Cell:
    return Cell(str(count), replies_link(**wanted) if count else None)


def scored_count_cell(count: int, name: str, figures: ScoredSubject, /, **wanted: object) -> Cell:
    return Cell(str(count), scored_link(name, figures, **wanted) if count else None)


def unasked_cell(tally: Tally, name: str, figures: ScoredSubject, /, **wanted: object) -> Cell:
    """Counts the replies that are missing or whose call failed."""
    statuses = [status for status in figures["statuses"] if status in UNASKED]
    return scored_count_cell(tally["unasked"], name, figures, **wanted, status=statuses)


def score_cell(tally: Tally | None, link: str | None, t: Voice) -> Cell:
    """Gives the right replies out of those that have arrived."""
    if not tally or not tally["total"]:
        return Cell(Numeric(t("not sat", "no presentada")))
    counts = so_far(tally)
    if not counts["total"]:
        return Cell(Numeric(t("no replies yet", "aún sin respuestas")))
    return Cell(t.fraction(counts["correct"], counts["total"]), link, interval_text(counts, t))


def accuracy_cell(name: str, figures: ScoredSubject, t: Voice) -> Cell:
    """Gives a subject's accuracy on the replies that have arrived."""
    counts = so_far(figures)
    if not counts["total"]:
        return Cell(t.percent(None))
    return Cell(t.percent(counts["accuracy"]), scored_link(name, figures), interval_text(counts, t))


def interval_text(counts: Counts, t: Voice) -> str:
    return with_clusters(t.percents(counts["interval"]), counts["clusters"], t)


def with_clusters(span: str, clusters: int, t: Voice) -> str:
    """Says after an interval how many clusters it rests on."""
    bounds = span.numbers if isinstance(span, Numeric) else {}
    return Numeric(f"{span}; {clusters_text(clusters, t)}", **bounds, clusters=clusters)


def clusters_text(clusters: int, t: Voice) -> str:
    return f"{clusters}\u00a0{t('cluster', 'grupo')}{'' if clusters == 1 else 's'}"


def intervals_note(t: Voice) -> str:
    return t(
        "Intervals are Wilson's at 95%, widened so that repeated attempts and related items do not count as "
        "independent. A cluster is a group of related items, or one item where there are under ten such groups.",
        "Los intervalos son de Wilson al 95 %, ampliados para que los intentos repetidos y los ítems afines no cuenten "
        "como independientes. Un grupo reúne ítems afines; si así no se llega a diez, cada ítem es un grupo.",
    )


def scores_note(t: Voice) -> str:
    return t(
        "Under each fraction of right replies are its 95% Wilson interval and the clusters that it rests on.",
        "Bajo cada fracción de aciertos van su intervalo de Wilson del 95\u00a0% y los grupos en que se basa.",
    )


def unasked_note(t: Voice) -> str:
    return t(
        "Replies that are missing or whose call failed are left out, so these are the figures so far.",
        "Se excluyen las respuestas que faltan o cuya llamada falló, así que son las cifras hasta ahora.",
    )
