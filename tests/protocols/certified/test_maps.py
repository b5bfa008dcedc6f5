import random
from itertools import combinations
from xml.etree import ElementTree

import pytest

from rasero.protocols.certified.layout import layout
from rasero.protocols.certified.maps import Road, Spot, street_map


def drawn(svg, tag):
    return ElementTree.fromstring(svg).findall(f"{{http://www.w3.org/2000/svg}}{tag}")


@pytest.mark.parametrize("seed", range(30))
def test_any_graph_is_drawn_whole_and_inside_the_picture(seed):
    rng = random.Random(seed)
    names = [f"p{i}" for i in range(rng.randint(2, 12))]
    roads = [Road(rng.choice(names), rng.choice(names), str(i)) for i in range(rng.randint(0, 20))]
    svg = street_map("map", roads, "p0", "p1", one_way=True)
    assert svg == street_map("map", roads, "p0", "p1", one_way=True)
    assert len({path.get("d") for path in drawn(svg, "path")}) == len(drawn(svg, "polygon")) == len(roads)
    root = ElementTree.fromstring(svg)
    for text in drawn(svg, "text"):
        assert 0 < float(text.get("x")) < float(root.get("width"))
        assert 0 < float(text.get("y")) < float(root.get("height"))


def test_a_grid_unfolds_from_left_to_right():
    cells = [(x, y) for x in range(7) for y in range(5)]
    pairs = [(str(a), str(b)) for a, b in combinations(cells, 2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    names = random.Random(0).sample([str(cell) for cell in cells], len(cells))
    points = layout(names, pairs, "(0, 2)", "(6, 2)")
    assert all(points[str((x, y))].real < points[str((x + 1, y))].real for x, y in cells if x < 6)
    assert min(abs(a - b) for a, b in combinations(points.values(), 2)) > 60


def test_marks_need_no_colour_and_names_stay_text():
    roads = [Road("<b>", "B", "1"), Road("B", "C", "2", "chosen"), Road("C", "<b>", "3", "faulty")]
    svg = street_map("map", roads, "<b>", "C", spots={"B": Spot("7", "faulty"), "elsewhere": Spot("9")})
    assert len({(path.get("stroke-width"), path.get("stroke-dasharray")) for path in drawn(svg, "path")}) == 3
    assert {text.text for text in drawn(svg, "text")} == {"<b>", "B!", "C", "7", "1", "2", "3!"}
    assert not drawn(svg, "polygon")
