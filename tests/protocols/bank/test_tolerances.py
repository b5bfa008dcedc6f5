"""Every combination of a tolerance's parts, and near misses."""

from fractions import Fraction
from itertools import product

import pytest

from rasero import BadInput
from rasero.protocols.bank.notation import Notation
from rasero.protocols.bank.tolerances import read_tolerance

SIGNS = ["±", "± ", "+-", "+/- ", "plus or minus ", "más o menos "]
NUMBERS = {"0.25": "0.25", "0,25": "0.25", "5": "5", "1e-3": "0.001"}
UNITS = [
    "", " km", "km", " km2", " km²", " km/h", " m/s^2", " hab./km²", " °C", " €", " vehículos", " points",
    " kilómetros cuadrados", " miles per hour", " puntos porcentuales", " pp", "%", " %", " por ciento",
]  # fmt: skip
CENTRES = {
    "": "",
    " en torno a 4.0": "@4",
    " around -4.5": "@-4.5",
    " alrededor de 4,5{unit}": "@4.5",
    " (4.5)": "@4.5",
    " (≈4.5{unit})": "@4.5",
    ", centred on 4.1": "",
}
REMARKS = [
    "",
    ".",
    " (2 decimales)",
    "; depende de la semilla 42",
    ", since it is rounded",
    " si se redondea en el paso 3",
]


def read(text, truth="4.1", unit=None):
    return read_tolerance(text, Fraction(truth), Notation(None, None), unit)


@pytest.mark.parametrize("unit", UNITS)
def test_every_combination_of_sign_number_unit_centre_and_remark(unit):
    is_relative = unit.strip() in ("%", "por ciento")
    of_centre = "" if unit.strip() in ("por ciento", "pp", "puntos porcentuales") else unit
    for sign, number, centre, remark in product(SIGNS, NUMBERS, CENTRES, REMARKS):
        text = f"{sign}{number}{unit}{centre.format(unit=of_centre)}{remark}"
        width = f"rel:{float(NUMBERS[number]) / 100:.5f}".rstrip("0") if is_relative else f"abs:{NUMBERS[number]}"
        assert read(text) == width + CENTRES[centre], text


@pytest.mark.parametrize(
    ("text", "truth", "tolerance"),
    [
        ("±0.25 km en torno a 4.0", "4", "abs:0.25"),
        ("±1 vehículo en torno a 15", "15", "abs:1"),
        ("±1% (649.8)", "649.8", "rel:0.01"),
        ("±1% en torno a 220555.56", "220555.5556", "rel:0.01@220555.56"),
        ("±0.05 en torno a 0.246 (a escala 10x10 y T=0.30 es baja; al azar D~0.09)", "0.2462", "abs:0.05@0.246"),
        ("valor exacto determinista: 2672 (simulacion compacta)", "2672", "exact"),
        ("igualdad exacta (0.0)", "0", "exact"),
        ("exact (60 km/h)", "60", "exact"),
        ("4.0 km ± 0.25 km", "4.1", "abs:0.25@4"),
        ("within 5% of the true value", "4", "rel:0.05"),
        ("tolerancia de ±$0.50", "4", "abs:0.5"),
        ("0.5 km", "4", "abs:0.5"),
        ("±10⁻³", "4", "abs:0.001"),
        ("±5 × 10^-3", "4", "abs:0.005"),
        ("±0.01 (error relativo)", "4", "rel:0.01"),
        ("±0.01 en torno a 4 (relativo)", "4", "rel:0.01"),
        ("±2 (humedad relativa)", "4", "abs:2"),
        ("±0.5 A en torno a 4", "4.1", "abs:0.5@4"),
        ("±2 min. en torno a 4 minutos", "4.1", "abs:2@4"),
        ("±1 por redondeo de 2 cifras", "4", "abs:1"),
        ("±1 (5%)", "20", "abs:1"),
        ("±1 (1, 2, 3)", "4", "abs:1"),
        ("±1 km (k=6)", "4", "abs:1"),
        ("±1 km (relativo al centro)", "4", "abs:1"),
        ("±1 km en el paso 3", "4", "abs:1"),
        ("±1 por encima o por debajo", "4", "abs:1"),
        ("±1 usando semilla 42", "4", "abs:1"),
    ],
)
def test_other_ways_to_write_one(text, truth, tolerance):
    assert read(text, truth) == tolerance


@pytest.mark.parametrize(
    "text",
    [
        "±km", "± en torno a 4", "±-1", "±1 km 4", "±1 km arond 4", "±1 km en torno a 4 o 5", "±1 en torno a 4-5",
        "±1 en torno a 4 a 5", "±1 en torno a 4 millones", "±1 km o 2%", "±1 km; ±2 km", "±1 (o 2%)", "±2 decimales",
        "±2 sigma", "±3 significant figures", "±5 centésimas", "±2 por mil", "±1‰", "±2 (millones)", "±1²", "±1½",
        "±250 m en torno a 4 km", "±5 km/h (4 m/s)", "±1% absoluto", "±1 pp relativo", "abs:1 relativo", "2 places",
        "2 (decimals)", "±1 en torno a 4 en torno a 5", "±1.2.3", "+1/-2", "3-5", "exact (5 km/h)", "±1 km, 15",
    ],
)  # fmt: skip
def test_a_near_miss_is_refused(text):
    with pytest.raises(BadInput, match="tolerance"):
        read(text)


def test_a_width_is_in_the_unit_of_its_answer():
    assert read("±2 pp", "0.8", "percent") == "abs:2"
    assert read("±2 percentage points around 25%", "0.251", "share") == "abs:0.02@0.25"
    assert read("±2 kilómetros", unit="km") == "abs:2"
    with pytest.raises(BadInput, match="percent or a share"):
        read("±2 pp", "0.25")
    with pytest.raises(BadInput, match="in one unit"):
        read("±250 m", unit="km")
