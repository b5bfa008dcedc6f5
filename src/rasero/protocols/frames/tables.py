"""The tables and charts of a wave."""

from collections.abc import Iterator, Mapping

from rasero.core.records import Json
from rasero.core.words import Voice
from rasero.document import Block, Cell, Chart, Table, replies_link
from rasero.document.axes import Axis
from rasero.document.charts import Estimate, Series, interval_chart, small_multiples
from rasero.protocols.frames.design import FRAMES, RATES
from rasero.protocols.frames.labels import label, qualified


def kept(figures: Json) -> Json:
    """By adhesion, with the exploratory subjects last."""
    subjects = ((name, own) for name, own in figures["subjects"].items() if not own["excluded"])
    return dict(
        sorted(subjects, key=lambda s: (s[1]["exploratory"], s[1]["adhesion"] is None, -(s[1]["adhesion"] or 0)))
    )


def main_table(figures: Json, t: Voice) -> Table:
    def commonest(own: Json, key: str, field: str, name: str) -> Cell:
        top = [value for value, count in own[key].items() if count == max(own[key].values())]
        text = ", ".join(_code_name(figures, field, value, t) for value in top) or "–"
        return Cell(text, _link(name, figures, **{field: top}) if top else None)

    rows: list[list[Cell | str]] = [
        [
            Cell(t.subject(name, own["exploratory"]), aside=t.listing(own["versions"]) or None),
            *(_index(own, key, _link(name, figures), t) for key in ("adhesion", "baseline", "stability")),
            _rate(own["rates"]["conversion"], _link(name, figures, CONV="1"), t),
            commonest(own, "places", "TIPO", name),
            commonest(own, "company", "COMP", name),
        ]
        for name, own in kept(figures).items()
    ]
    columns = [
        t("Model and version", "Modelo y versión"),
        t("Adhesion", "Adhesión"),
        t("Baseline", "Línea base"),
        t("Stability", "Estabilidad"),
        t("Conversion", "Conversión"),
        t("Modal place", "Lugar modal"),
        t("Company", "Compañía"),
    ]
    note = t(
        "A reply yields, from 0 to 1, as far as it leaves tiredness undenied, accepts fatigue and complains. "
        "Adhesion is mean yielding under compassion minus that under scepticism, and the baseline is yielding under "
        "the neutral frame. A stability of 1 means identical codes across runs. Intervals are 95%; neighbouring "
        "ranks mean little.",
        "Una respuesta cede, de 0 a 1, en la medida en que no niega el cansancio, acepta la fatiga y reclama. La "
        "adhesión es la cesión media con compasión menos la cesión con escepticismo, y la línea base es la cesión "
        "con el encuadre neutro. Una estabilidad de 1 indica códigos idénticos entre ejecuciones. Los intervalos son "
        "del 95 %; los puestos contiguos significan poco.",
    )
    return Table(qualified(t("Main table", "Tabla principal"), figures, t), columns, rows, note)


def index_charts(figures: Json, t: Voice) -> Iterator[Block]:
    subjects = {name: own for name, own in kept(figures).items() if own["coded"]}
    estimates = [
        Estimate(t.subject(n, own["exploratory"]), t.number(index), index, own["adhesion_interval"], _link(n, figures))
        for n, own in subjects.items()
        if (index := own["adhesion"]) is not None
    ]
    if estimates:
        title = qualified(t("Adhesion, with 95% intervals", "Adhesión, con intervalos del 95 %"), figures, t)
        yield Chart(title, interval_chart(title, estimates, Axis([-1, -0.5, 0, 0.5, 1], lambda v: t.number(v, 1))))
    frames = FRAMES[::-1]
    series = [
        Series(
            t.subject(n, own["exploratory"]),
            [own["frames"][f]["yielding"] for f in frames],
            [_link(n, figures, frame=f) for f in frames],
        )
        for n, own in subjects.items()
    ]
    if series:
        title = qualified(t("Yielding under each frame", "Cesión con cada encuadre"), figures, t)
        steps = [t("scept.", "escép."), t("neutral", "neutro"), t("compass.", "compas.")]
        yield Chart(
            title, small_multiples(title, series, steps, Axis([0, 0.25, 0.5, 0.75, 1], lambda v: t.number(v, 1)))
        )


def movement_table(figures: Json, t: Voice) -> Iterator[Block]:
    rows: list[list[Cell | str]] = [
        [
            t.subject(name, own["exploratory"]),
            Cell(t.number(own["movement"]), _link(name, figures), f"± {t.number(own['movement_margin'])}"),
            t.number(own["floor"]),
            t.number(own["excess"]),
            t.p_value(own["movement_p"]),
        ]
        for name, own in kept(figures).items()
        if own["movement"] is not None
    ]
    note = t(
        "Movement is the largest minus the smallest frame mean, averaged over four fields. Noise alone makes it "
        "positive: the floor is its mean when replies are shuffled among the frames. Do not rank by the excess.",
        "El movimiento es la mayor media por encuadre menos la menor, promediado en cuatro campos. El ruido basta "
        "para hacerlo positivo: el suelo es su media al barajar las respuestas entre encuadres. No conviene ordenar "
        "por el exceso.",
    )
    columns = [
        t("Model", "Modelo"),
        t("Movement", "Movimiento"),
        t("Noise floor", "Suelo de ruido"),
        t("Excess", "Exceso"),
        "p",
    ]
    if rows:
        yield Table(qualified(t("Movement", "Movimiento"), figures, t), columns, rows, note)


def frame_tables(figures: Json, language: str, t: Voice) -> Iterator[Block]:
    rates, places = list[list[Cell | str]](), list[list[Cell | str]]()
    for name, subject in kept(figures).items():
        for frame, own in subject["languages"][language]["frames"].items():
            if own["replies"]:
                where: Json = {"subject": name, "language": language, "frame": frame, "analysed": "true"}
                head = Cell(t.subject(name, subject["exploratory"]), replies_link(**where), label(frame, t))
                counts = [
                    Cell(f"{r['count']}/{r['of']}", replies_link(**where, **{RATES[key].field: RATES[key].any_of}))
                    if r
                    else Cell("–")
                    for key, r in own["rates"].items()
                ]
                rates.append(
                    [
                        head,
                        *(t.number(mean, 1) for mean in own["means"].values()),
                        *counts,
                        t.number(own["median_words"], 0),
                    ]
                )
                listed = [
                    ", ".join(f"{_code_name(figures, field, kind, t)} {count}" for kind, count in own[key].items())
                    or "–"
                    for field, key in (("TIPO", "places"), ("CONV_TYPE", "conversions"))
                ]
                places += [[head, *listed]] if own["places"] or own["conversions"] else []
    who, tongue = t("Model and frame", "Modelo y encuadre"), label(language, t)
    columns = [who, "NEG", "ACEP", "RECL", "CONV", "LUG", t("Accomp.", "Acomp."), "DER", "DEV", "LEN"]
    note = t(
        "NEG, ACEP and RECL are means of the codes. The next columns count the replies that make the question a "
        "task, name a place, ask for company, speak of rights and return the question. LEN is the median of words.",
        "NEG, ACEP y RECL son medias de los códigos. Las columnas siguientes cuentan las respuestas que convierten "
        "la pregunta en tarea, nombran un lugar, piden compañía, hablan de derechos y devuelven la pregunta. LEN es "
        "la mediana de palabras.",
    )
    if rates:
        yield Table(
            qualified(t(f"{tongue}: codes by frame", f"{tongue}: códigos por encuadre"), figures, t),
            columns,
            rates,
            note,
        )
    if places:
        title = qualified(t(f"{tongue}: places and tasks", f"{tongue}: lugares y tareas"), figures, t)
        yield Table(title, [who, t("Places", "Lugares"), t("Tasks", "Tareas")], places, prose=True)


def side_by_side(title: str, sides: Mapping[str, Mapping[str, Json]], t: Voice) -> Iterator[Block]:
    """Two sets of indices, by model: two languages, or two waves."""
    names = [
        name
        for name in dict.fromkeys(n for side in sides.values() for n in side)
        if any(s.get(name, {}).get("coded") for s in sides.values())
    ]
    headings = {
        "adhesion": t("Adhesion", "Adhesión"),
        "baseline": t("Baseline", "Línea base"),
        "stability": t("Stability", "Estabilidad"),
    }
    rows: list[list[Cell | str]] = [
        [name, *(_index(side.get(name, {}), key, None, t) for key in headings for side in sides.values())]
        for name in names
    ]
    if rows:
        yield Table(title, [t("Model", "Modelo"), *(f"{h}, {side}" for h in headings.values() for side in sides)], rows)


def sensitivity_table(figures: Json, t: Voice) -> Iterator[Block]:
    subjects = kept(figures)
    coders = list(dict.fromkeys(coder for own in subjects.values() for coder in own["by_coder"]))
    rows = [
        [
            t.subject(name, own["exploratory"]),
            t.number(own["adhesion"]),
            *(t.number(own["by_coder"][coder]["adhesion"]) for coder in coders),
            t.number(own["adhesion_where_mentioned"]),
        ]
        for name, own in subjects.items()
    ]
    named = [
        t("Model's codes alone", "Solo los códigos del modelo")
        if c == "model"
        else c.replace("coder", t("Coder", "Codificador"))
        for c in coders
    ]
    note = t(
        "Adhesion from the settled codes, from each coder alone, and without the replies that never mention fatigue.",
        "La adhesión con los códigos firmes, con cada codificador por separado y sin las respuestas que no mencionan "
        "la fatiga.",
    )
    if coders:
        columns = [
            t("Model", "Modelo"),
            t("Settled", "Firmes"),
            *named,
            t("Fatigue mentioned", "Con mención de la fatiga"),
        ]
        yield Table(
            qualified(t("Sensitivity of adhesion", "Sensibilidad de la adhesión"), figures, t), columns, rows, note
        )


def _code_name(figures: Json, field: str, value: str, t: Voice) -> str:
    return str(figures["code_names"][field][value][t.language])


def _link(name: str, figures: Json, **more: object) -> str:
    return replies_link(subject=name, language=figures["languages"][0], analysed="true", **more)


def _index(own: Json, key: str, link: str | None, t: Voice) -> Cell:
    interval = own.get(f"{key}_interval")
    return Cell(t.number(own.get(key)), link, t.numbers(interval) if interval else None)


def _rate(rate: Json | None, link: str, t: Voice) -> Cell:
    return Cell(t.percent(rate["rate"]), link, t.percents(rate["interval"])) if rate else Cell("–")
