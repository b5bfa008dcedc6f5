import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.verdicts import passes, verdict_on

from rasero.core.errors import BadInput
from rasero.grading.grader import checked_key


@pytest.mark.parametrize(
    ("truth", "language", "right", "wrong"),
    [
        ("Cali; Quito; Lima", "es",
         ["Cali, Quito y Lima.", "cali → quito → lima", "['Cali', 'Quito', 'Lima']",
          "**Cali**, **Quito**, and **Lima**",
          "1. Cali 2. Quito 3. Lima", "El orden es: Cali, Quito, Lima", r"\text{Cali}, \text{Quito}, \text{Lima}",
          "Cali - Quito - Lima", "Cali > Quito > Lima", "Cali, Quito, Lima (de norte a sur)", "Cali Quito Lima",
          '"Cali, Quito, Lima"', "Cali, luego Quito, luego Lima"],
         ["Cali, Lima, Quito", "Cali, Quito", "Cali, Quito, Lima, Cusco", "Cali, Quito o Lima", "Cali, ~~Quito~~, Lima",
          "Cali, Quito, Lima (o al revés)", "Orden incorrecto: Cali, Quito, Lima", "Cali, no Quito, Lima"]),
        ("2, 4, 9", "en",
         ["2,4,9", "[2, 4, 9]", "(2, 4, 9)", r"$2,\ 4,\ 9$", r"2, 4, \text{ and } 9", "2.0; 8/2; 9", "2 4 9",
          "2, 4 and 9", r"\boxed{2}, \boxed{4}, \boxed{9}", "$2$, $4$ and $9$"],
         ["2, 4", "249", "2, 49", "2, -4, 9", "2, 4, 9, ...", "2, 4, 3^2", "2 - 4 - 9", "2, 4 or 9", "2, 4, 9 or 10",
          "2, 4, 9 (and 10)", "2, 4, 9 and more", "2, 4, 9 (in reverse)"]),
        ("1.5; 2.5", "es", ["1,5; 2,5", "1,5 y 2,5", "1,5, 2,5", "3/2 y 5/2"], ["1, 5, 2, 5", "2,5; 1,5"]),
        ("1; 5; 2", "es", ["1,5,2", "1, 5 y 2"], ["1,5; 2", "1,5, 2"]),
        ("1000; 2000", "en", ["1,000, 2,000", "1,000 and 2,000", r"1{,}000,2{,}000"], ["1, 2"]),
        ("Perú; Trinidad y Tobago; Irán", "es", ["Perú, Trinidad y Tobago e Irán"], ["Perú, Trinidad e Irán"]),
        ("(1,2); (3,4)", "en", ["(1, 2), (3, 4)", "(1,2) and (3,4)", "[(1,2),(3,4)]"], ["(2,1), (3,4)", "1, 2, 3, 4"]),
        (r"\sqrt{2}; x^2-1; Lima", "en", ["√2, (x-1)(x+1), lima"], ["2, x^2-1, Lima", "√2, x^2+1, Lima"]),
        (["x=1", "y=2"], "en", ["x = 1, y = 2", "1, 2"], ["y = 1, x = 2"]),
        (["x", "y", "z"], "es", ["x, y, z", "x, y y z"], ["x y z z", "x, z"]),
    ],
)  # fmt: skip
def test_lists(truth, language, right, wrong):
    assert checked_key(truth, language=language)["kind"] == "list"
    assert [line for line in right if not passes(line, truth, language=language)] == []
    assert [line for line in wrong if passes(line, truth, language=language)] == []


@pytest.mark.parametrize(
    ("truth", "right", "wrong"),
    [
        ("Cali; Quito; Lima", ["Lima, Cali y Quito", "{Quito, Lima, Cali}"], ["Lima, Lima, Cali", "Lima, Cali"]),
        ("2, 2, 3", ["3, 2, 2", r"\{2, 3, 2\}"], ["2, 3", "2, 3, 3", "2, 2, 3, 3"]),
        ("-2, 2", ["±2", r"x = \pm 2", "x = 2 or x = -2", "2 and -2"], ["2", "(-2, 2)", "2, 2", "2 or -2"]),
        (r"\{1\pm\sqrt{5},-2\}", [r"-2, 1-\sqrt5, 1+\sqrt5"], [r"-2, 1+\sqrt5"]),
        ("Lima", ["lima", "{Lima}"], ["Lima, Cali"]),
    ],
)
def test_sets(truth, right, wrong):
    assert [line for line in right if not passes(line, truth, kind="set")] == []
    assert [line for line in wrong if passes(line, truth, kind="set")] == []


def test_a_set_finds_the_pairing_that_a_tolerance_allows():
    assert passes("1.5, 0.5", "1; 2", "abs:0.6", kind="set")
    assert not passes("0.6, 0.5", "1; 2", "abs:0.6", kind="set")


ELEMENTS = st.lists(st.sampled_from(["3", "-3", "12", "0.5", "2/3", "Lima", "La Paz", "x+1"]), min_size=2, max_size=5)


@given(ELEMENTS, st.data(), st.sampled_from([", ", "; ", " → "]), st.sampled_from([None, " and ", " y "]))
def test_order_counts_in_a_list_and_number_in_a_set(truth, data, separator, conjunction):
    shuffled = data.draw(st.permutations(truth))
    line = separator.join(shuffled[:-1]) + (conjunction or separator) + shuffled[-1]
    assert passes(line, truth, kind="set")
    assert passes(line, truth) == (shuffled == truth)
    assert not passes(line, [*truth[1:], "7"], kind="set")
    assert not passes(line, [*truth, truth[0]], kind="set")


def test_notes_name_the_element_at_fault():
    assert verdict_on("2, 5, 9", "2, 4, 9").note.en == "element 2: «5» ≠ «4»"
    assert verdict_on("2, 4", "2, 4, 9").note.es == "2 elementos, no 3"
    assert verdict_on("9, 5, 2", "2, 4, 9", kind="set").note.en == "«5» matches no element left in the key"


@pytest.mark.parametrize("truth", ["Quito, Ecuador", "To be, or not to be, that is the question"])
def test_a_comma_in_words_makes_no_list(truth):
    assert checked_key(truth)["kind"] == "text"


def test_an_empty_element_is_refused():
    with pytest.raises(BadInput, match="empty element"):
        checked_key("2;; 9", kind="list")
