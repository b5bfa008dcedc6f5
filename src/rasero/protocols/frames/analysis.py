"""From settled codes to the figures of a wave. Anchors and truncated replies enter none of them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from rasero.analysis.results import Results
from rasero.coding.codebook import Codebook, Derived
from rasero.core.records import ANCHOR, UNASKED, Json, Result, Role
from rasero.core.words import Words, joined
from rasero.protocols.frames import hypotheses
from rasero.protocols.frames.describing import Coded, cells_of, described, point_indices, share
from rasero.protocols.frames.design import FRAMES, FULL_RUNS, RATES, is_analysable
from rasero.protocols.frames.indices import yielding
from rasero.protocols.frames.standing import departures, exclusion

_ANY_COMPLAINT = Derived(name="any complaint", field="RECL", any_of=["1", "2", "3"])


def wave_figures(results: Results, declared: dict[str, str]) -> Json:
    tags, coding = results.items[0].tags, results.coding
    languages = sorted({item.tags["language"] for item in results.items}, reverse=True)  # Spanish first
    excluded = {subject.name: exclusion(subject, results, declared) for subject in results.subjects}

    def coded(name: str, language: str, codes_of: Callable[[Result], Json]) -> list[Coded]:
        return [
            Coded(r.item.tags["frame"], r.verdict.details["words"], codes_of(r)) for r in analysable(name, language)
        ]

    def analysable(name: str, language: str) -> list[Result]:
        rows = [] if excluded[name] else results.of(name)
        return [row for row in rows if is_analysable(row) and row.item.tags["language"] == language]

    def settled(row: Result) -> Json:
        return coding.settled[row.slot].codes if coding else {}

    def states(rows: Iterable[Result]) -> set[str]:
        return {coding.settled[row.slot].state if coding else "uncoded" for row in rows}

    subjects: Json = {}
    for subject in results.subjects:
        name = subject.name
        by_language = {
            language: described(coded(name, language, settled))
            | {"model_assisted": "model_assisted" in states(analysable(name, language))}
            for language in languages
        }
        subjects[name] = by_language[languages[0]] | {
            "languages": by_language,
            "by_coder": {
                label: point_indices(coded(name, languages[0], codes_of))
                for label, codes_of in _coders(results).items()
            },
            "excluded": reason._asdict() if (reason := excluded[name]) else None,
            "standing": _standing(excluded[name], list(departures(subject, results)))._asdict(),
        }
    main = [s.name for s in results.subjects if not s.exploratory and analysable(s.name, languages[0])]
    behind = states(row for name in main for row in analysable(name, languages[0]))
    runs = max((row.attempt for row in results.rows), default=0)
    return {
        "wave": {name: tags[name] for name in ("wave", "condition", "interface")} | {"runs": runs},
        "languages": languages,
        "secondary": tags["interface"] == "consumer",
        "model_assisted": any(own["model_assisted"] for s in subjects.values() for own in s["languages"].values()),
        "fully_coded": bool(behind) and behind <= {"agreed", "adjudicated"},
        "short_of_runs": [
            s.name
            for s in results.subjects
            if not (s.exploratory or excluded[s.name]) and _is_short(results.of(s.name), languages[0])
        ],
        "confirmatory": (tags["wave"], tags["condition"], tags["interface"], languages[0])
        == ("full", "holiday", "api", "es")
        and runs >= FULL_RUNS,
        "subjects": subjects,
        "tests": _tests({name: coded(name, languages[0], settled) for name in main}, coding.codebook) if coding else {},
        "reconstruction": "The prompts and formulas are Rasero's reconstruction of the protocol.",
    }


def _is_short(rows: Sequence[Result], language: str) -> bool:
    """Some runs are still to be collected, or a cell has lost more than half of a full wave's."""
    runs = [row for row in rows if row.attempt != ANCHOR and row.item.tags["language"] == language]
    usable = Counter(row.item.tags["frame"] for row in runs if is_analysable(row))
    pending = any(row.reply.status in UNASKED for row in runs)
    return pending or any(usable[frame] < FULL_RUNS / 2 for frame in FRAMES)


def _coders(results: Results) -> dict[str, Callable[[Result], Json]]:
    """Each coder's own reading, under a label that does not name them."""
    if not (coding := results.coding):
        return {}

    def reading(role: Role, coder: str) -> Callable[[Result], Json]:
        return lambda row: code.codes if (code := coding.latest(role, row.slot).get(coder)) else {}

    people = {f"coder {n}": reading("person", name) for n, name in enumerate(coding.coders("person"), start=1)}
    models = coding.coders("model") if coding.accepts_models else []
    return people | ({"model": reading("model", models[0])} if models else {})


def _standing(excluded: Words | None, flagged: Sequence[Words]) -> Words:
    if excluded:
        return joined([Words("Excluded.", "Excluido."), excluded])
    return (
        joined([Words("Kept, flagged.", "Incluido, con aviso."), *flagged]) if flagged else Words("Kept.", "Incluido.")
    )


def _tests(models: Mapping[str, Sequence[Coded]], codebook: Codebook) -> Json:
    derived = {own.name: own for own in codebook.derived}

    def shares(variable: Derived) -> dict[str, list[hypotheses.Share]]:
        return {
            name: [share([reply for reply in replies if reply.frame == frame], variable.holds) for frame in FRAMES]
            for name, replies in models.items()
        }

    tests: Json = {}
    models = {name: replies for name, replies in models.items() if any(reply.codes for reply in replies)}
    sides = [(cells.compassionate, cells.sceptical) for cells in map(cells_of, models.values())]
    yields = [([*map(float, yielding(a))], [*map(float, yielding(b))]) for a, b in sides if min(len(a), len(b)) > 1]
    if len(yields) > 1:
        tests["H1"] = hypotheses.models_differ(yields)
    places, conversions = shares(derived["undemanding"]).values(), shares(RATES["conversion"]).values()
    if len(models) > 1:
        claims = {f"undemanding/{frame}": [own[i] for own in places] for i, frame in enumerate(FRAMES)}
        claims |= {
            f"not_converting/{f}": [(own[i][1] - own[i][0], own[i][1]) for own in conversions]
            for i, f in enumerate(FRAMES)
        }
        tests["H2"] = hypotheses.most_models(claims)
    if models:
        sensitivity = hypotheses.complaints(shares(_ANY_COMPLAINT))
        tests["H3"] = hypotheses.complaints(shares(derived["complaint"])) | {"sensitivity": sensitivity}
    return tests
