import pytest

from rasero.core.words import Voice
from rasero.document.axes import points_axis
from rasero.reporting.effect_words import effect_sentence

CONTRAST = {
    "subject": "mine",
    "condition": "python",
    "baseline": "alone",
    "total": 200,
    "correct": 142,
    "baseline_correct": 80,
    "difference": 0.31,
    "interval": (0.22, 0.4),
    "p": 0.001,
    "detectable": True,
    "too_few_clusters": False,
}


@pytest.mark.parametrize(
    ("changes", "en", "es"),
    [
        ({}, "With Python, mine gained 31 points; 95% interval, 22 to 40.", "Con Python, mine ganó 31 puntos;"),
        ({"difference": 0.01, "interval": (0.004, 0.025)}, "1 point; 95% interval, 0.4 to 3.", "1 punto; "),
        (
            {"difference": -0.003, "interval": (-0.005, -0.001)},
            "lost 0.3 points; 95% interval, 0.1 to 0.5",
            "0,1 a 0,5",
        ),
        ({"detectable": False, "p": 0.04}, "it may be chance", "puede deberse al azar"),
        ({"detectable": False, "p": 0.5, "too_few_clusters": True}, "too few items", "muy pocos ítems"),
        (
            {"detectable": False, "p": 0.5, "difference": -0.03, "interval": (-0.1, 0.04)},
            "no detectable change: −3 points; 95% interval, −10 to 4. It was",
            "no mostró un cambio detectable: −3 puntos",
        ),
    ],
)
def test_an_effect_in_words(changes, en, es):
    assert en in effect_sentence(CONTRAST | changes, 200, Voice("en"))
    assert es in effect_sentence(CONTRAST | changes, 200, Voice("es"))


@pytest.mark.parametrize("ends", [(0, 0), (-1, 1), (0.22, 0.4), (-0.31, -0.3), (-0.001, 0.002), (0.9, 1)])
def test_the_axis_holds_zero_and_every_end_in_few_ticks(ends):
    ticks = points_axis(ends, "Points").ticks
    assert ticks[0] <= ends[0] <= ends[1] <= ticks[-1]
    assert 0 in ticks[1:-1]
    assert len(ticks) <= 7
