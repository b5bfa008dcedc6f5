"""The end of every report: method, omissions and limits."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from rasero.analysis.figure_types import Figures
from rasero.analysis.results import Results
from rasero.core.errors import clip
from rasero.core.facts import SittingFacts
from rasero.core.version import __version__
from rasero.core.words import Numeric, Voice, Words
from rasero.document import Block, Bullets, Cell, Section, Table, replies_link
from rasero.files.jsonl import json_text
from rasero.reporting.keys import key_text
from rasero.reporting.retractions import retraction_tables
from rasero.reporting.seals import seal_tables
from rasero.study.config import Subject

if TYPE_CHECKING:
    from rasero.extension.protocol import Protocol

STATUS_NAMES = {
    "ok": Words("Complete", "Completa"),
    "truncated": Words("Cut short", "Cortada"),
    "refused": Words("Refused", "Negativa"),
    "timeout": Words("Out of time", "Tiempo agotado"),
    "error": Words("Failed call", "Llamada fallida"),
    "missing": Words("Not collected", "Sin recoger"),
    "unavailable": Words("Anchor unavailable", "Ancla no disponible"),
}
SCOPE = Words(
    "The figures speak of these models, prompts, conditions and dates, and of no others.",
    "Las cifras hablan de estos modelos, enunciados, condiciones y fechas, y de ningún otro.",
)
_FATES = {
    "sent": Words("", ""),
    "omitted": Words(" (not sent)", " (no enviado)"),
    "ignored_by_provider": Words(" (ignored)", " (ignorado)"),
    "unknown": Words(" (effect unknown)", " (efecto desconocido)"),
}
_LISTED_OMISSIONS = 200


def closing_sections(results: Results, figures: Figures, protocol: "Protocol[Any]", t: Voice) -> list[Section]:
    method = [
        *_run_table(results, figures, protocol, t),
        *_warnings(figures, t),
        *_errata(results, t),
        *retraction_tables(results.withdrawn, protocol.label, t),
        _record(results, figures, t),
        *seal_tables(figures["seals"], t),
    ]
    limits = [*protocol.limits(results, t), SCOPE.say(t.language)]
    if any(subject["imported"] for subject in figures["subjects"].values()):
        limits.append(
            t(
                "Some replies were imported: Rasero did not see the conditions in which they were obtained.",
                "Algunas respuestas son importadas: Rasero no vio en qué condiciones se obtuvieron.",
            )
        )
    return [
        Section("method", t("Method", "Método"), method),
        Section("omissions", t("Omissions", "Omisiones"), list(_omissions(results, figures, t))),
        Section("limits", t("Limits", "Límites"), [Bullets(limits)]),
    ]


def _run_table(results: Results, figures: Figures, protocol: "Protocol[Any]", t: Voice) -> Iterator[Block]:
    rows: list[list[Cell | str]] = []
    for subject in results.subjects:
        run, sittings = figures["subjects"][subject.name], results.sittings_of(subject.name)
        facts = sittings[-1].facts if sittings else None
        build = " · ".join(filter(None, [(facts.get("digest") or "")[:12], facts.get("quantisation")])) if facts else ""
        note = protocol.subject_note(figures, subject.name)
        imported = _imported(run["imported"], t)
        conditions = "; ".join(_conditions(subject, facts, t)) or t("not recorded", "sin registrar")
        rows.append(
            [
                Cell(subject.name, aside=subject.model),
                Cell(t.listing(run["versions"]) or "–", aside=build or None),
                Cell(conditions, aside=note.text.say(t.language) if note else None, alert=bool(note and note.alert)),
                Cell(t.out_of(run["replies"], run["planned"]), replies_link(subject=subject.name), imported),
                " – ".join(dict.fromkeys(date[:10] for date in run["dates"] or ())) or "–",
            ]
        )
    if rows:
        columns = [
            t("Subject", "Sujeto"),
            t("Version returned", "Versión devuelta"),
            t("Conditions", "Condiciones"),
            t("Replies", "Respuestas"),
            t("Dates", "Fechas"),
        ]
        yield Table(t("Run table", "Tabla de ejecución"), columns, rows, prose=True)


def _imported(count: int, t: Voice) -> str | None:
    """Counts rows, which may be more than the replies: a row can record a call that was never made."""
    return Numeric(t(f"rows imported: {count}", f"filas importadas: {count}"), imported=count) if count else None


def _conditions(subject: Subject, facts: SittingFacts | None, t: Voice) -> Iterator[str]:
    for name, fate in facts["parameters"].items() if facts else ():
        value = fate["asked"] if fate["sent"] is None else fate["sent"]
        shown = t.setting(value) if isinstance(value, float) else value
        yield f"{name} {shown}{_FATES[fate['status']].say(t.language)}"
    if facts:
        yield t("{} s a call", "{} s por llamada").format(t.setting(facts["timeout"]))
    if subject.system:
        yield t("system prompt", "instrucción de sistema") + f" «{clip(subject.system, 300)}»"
    if subject.examples:
        yield t(f"worked examples: {len(subject.examples)}", f"ejemplos resueltos: {len(subject.examples)}")
    if subject.tools:
        turns, output = subject.max_turns, t.number(subject.tool_output, 0)
        call = f"{t.setting(subject.tool_seconds)} s, {subject.tool_memory} MB"
        yield t(
            f"Python (turns: {turns}; each run of code: {call}, {output} characters of output)",
            f"Python (turnos: {turns}; cada ejecución: {call}, {output} caracteres de salida)",
        )
    if subject.extra:
        yield f"extra {json_text(subject.extra)}"


def _warnings(figures: Figures, t: Voice) -> Iterator[Block]:
    rows = [[name, flag[t.language]] for name, subject in figures["subjects"].items() for flag in subject["flags"]]
    if rows:
        title = t("Warnings on conditions", "Avisos sobre las condiciones")
        yield Table(title, [t("Subject", "Sujeto"), t("Warning", "Aviso")], rows, prose=True)


def _errata(results: Results, t: Voice) -> Iterator[Block]:
    keys, rows = dict(results.sealed_keys), []
    for item, key, reason, date in results.errata:
        rows.append(
            [
                Cell(item, replies_link(item=item)),
                Cell(key_text(keys[item], t)),
                Cell(key_text(key, t)),
                Cell(reason),
                Cell(date[:10]),
            ]
        )
        keys[item] = key
    if rows:
        columns = [t("Item", "Ítem"), t("Was", "Era"), t("Is", "Es"), t("Reason", "Motivo"), t("Date", "Fecha")]
        yield Table(t("Errata", "Erratas"), columns, rows, prose=True)


def _record(results: Results, figures: Figures, t: Voice) -> Table:
    facts = results.facts
    secret = t("secret until the study is published", "secreta hasta que se publique el estudio")
    rows = [
        [t("Seal (salted SHA-256)", "Sello (SHA-256 con sal)"), facts["seal"]],
        [t("Sealed", "Sellado"), f"{facts['sealed_at'][:16].replace('T', ' ')} UTC, Rasero {facts['sealed_by']}"],
        [t("Seed", "Semilla"), secret if facts["seed_is_secret"] else facts["seed"]],
        [
            t("Judged by", "Calificado por"),
            t("Rasero {}, grader {}", "Rasero {}, calificador {}").format(__version__, figures["grader_version"]),
        ],
    ]
    note = t(
        "The seal covers every prompt, key and tolerance, and each item was sealed before any reply to it was stored.",
        "El sello cubre todos los enunciados, claves y tolerancias, y cada ítem se selló antes de guardar "
        "respuesta alguna a él.",
    )
    return Table(t("Record", "Registro"), [t("What", "Qué"), t("Value", "Valor")], rows, note, prose=True)


def _omissions(results: Results, figures: Figures, t: Voice) -> Iterator[Block]:
    omissions = figures["omissions"]
    if retried := {name: s["failed_tries"] for name, s in figures["subjects"].items() if s["failed_tries"]}:
        counts = t.listing((f"{name} ({count})" for name, count in retried.items()), 30)
        yield t(
            f"Tries that failed, all kept on record: {counts}.",
            f"Intentos de llamada fallidos, todos registrados: {counts}.",
        )
    if not omissions:
        yield t("Every planned reply arrived.", "Llegaron todas las respuestas previstas.")
        return
    counted = Counter((omission["subject"], omission["status"]) for omission in omissions)
    stops = {sitting.subject: sitting.stopped for sitting in results.sittings}
    rows: list[list[Cell | str]] = []
    for (subject, status), count in counted.items():
        slots = [o for o in omissions if (o["subject"], o["status"]) == (subject, status)]
        which = t.listing(
            (f"{o['item']} #{o['attempt']}" for o in slots), max(4, _LISTED_OMISSIONS // len(counted) // 2)
        )
        cause = slots[-1]["error"] or (stops.get(subject) if status == "missing" else None)
        link = replies_link(subject=subject, status="missing" if status == "unavailable" else status)
        rows.append([subject, STATUS_NAMES[status].say(t.language), Cell(str(count), link), Cell(which, aside=cause)])
    columns = [t("Subject", "Sujeto"), t("Status", "Estado"), t("Replies", "Respuestas"), t("Which", "Cuáles")]
    note = ""
    if any(status == "timeout" for _, status in counted):
        note = t(
            "A call that ran out of time counts as a reply with no answer, not as missing or failed.",
            "Una llamada que agotó su tiempo cuenta como respuesta sin valor, no entre las que faltan o fallaron.",
        )
    title = t("Planned replies that did not arrive", "Respuestas previstas que no llegaron")
    yield Table(title, columns, rows, note, prose=True)
