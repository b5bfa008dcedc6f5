from rasero.analysis.reliability import coding_figures
from rasero.coding.guessing import GuessedTag, guessing_codebook
from rasero.coding.settling import Coding
from rasero.core.records import Code, Item, Reply, Result, Round, Verdict
from rasero.core.words import Voice, Words, same
from rasero.reporting.coding import reliability_tables

DISTRICT = GuessedTag(
    "WHERE", "zone", Words("In which zone?", "¿En qué zona?"), Words("Zone", "Zona"), {"1": Words("Centre", "Centro")}
)
ROUND = Round(1, {"version": "1", "fields": [{"name": "LEN", "title": "Length", "kind": "counted"}]}, None, None)


def replies(tag, values, subjects=("x",)):
    verdict = Verdict("not_applicable", same(""))
    items = [Item(f"item-{value}", "?", tags={tag: value}) for value in values]
    return [Result(subject, item, 1, Reply("ok", "…"), verdict) for subject in subjects for item in items]


def guessed(rows, guess, tags):
    return Coding(ROUND, [Code(1, "A", "guess", row.slot, guess, None, "") for row in rows], rows, False, tags)


def test_coders_are_asked_only_what_the_protocol_declares():
    assert guessing_codebook(replies("frame", ["a", "b"]), []) is None
    model, zone = guessing_codebook(replies("zone", [1, 2], "xy"), [DISTRICT]).fields
    assert (model.name, model.values, zone.name, zone.title.es) == ("MODEL", ["x", "y"], "WHERE", "¿En qué zona?")
    assert [(code.value, code.label.es) for code in zone.codes] == [("1", "Centro"), ("2", "2")]


def test_a_declared_guess_is_scored_against_its_tag():
    coding = guessed(replies("zone", [1, 2, 3, 4]), {"WHERE": "2"}, [DISTRICT])
    figures = coding_figures(coding)
    assert [figures["guesses"]["WHERE"][name] for name in ("right", "total", "chance")] == [1, 4, 0.25]
    *_, table = reliability_tables(coding, figures, Voice("es"))
    assert table.rows[0][0] == "Zona"


def test_a_stored_guess_counts_though_the_protocol_does_not_declare_it():
    guesses = coding_figures(guessed(replies("frame", ["a", "b"]), {"FRAME": "a"}, []))["guesses"]
    assert [guesses["FRAME"][name] for name in ("right", "total", "chance")] == [1, 2, 0.5]
