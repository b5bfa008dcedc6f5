"""The simulations of land rent and of grids keep moving, so that a longer run is a harder one.

Each test replays an item from its prompt.
"""

import pytest
from support import oracles

import rasero
from rasero.protocols.urban.theories.dla import aggregation


def data_of(family, level, count=1):
    items = rasero.items(f"urban/{family}", level=level, seed=6, count=count, lang="en")
    return [oracles.parse(item["prompt"]) for item in items]


def sowings(data):
    """The crop on each plot, season by season."""
    crops, (plots,) = data["C"], data["m"]
    for rise in data["U"]:
        rents = [oracles.rents(crops, distance) for distance in range(1, plots + 1)]
        grown = tuple(options.index(max(options)) for options in rents)
        yield grown
        crops = [(y, p + rise - grown.count(i), c, f) for i, (y, p, c, f) in enumerate(crops)]


@pytest.mark.parametrize("level", range(1, 9))
def test_every_crop_is_grown_in_some_season(level):
    for data in data_of("thunen-seasons", level, 30 if level < 4 else 2):
        assert set().union(*sowings(data)) == set(range(len(data["C"])))


@pytest.mark.parametrize("level", [6, 8])
def test_the_rings_are_still_changing_in_the_last_seasons(level):
    [data] = data_of("thunen-seasons", level)
    assert len(set(list(sowings(data))[-40:])) > 10


def test_most_crops_of_a_long_list_have_the_highest_rent_on_some_plot():
    [data] = data_of("thunen-rent", 6)
    rents = [oracles.rents(data["C"], distance) for distance in data["d"]]
    assert len({options.index(max(options)) for options in rents}) > 0.8 * len(data["C"])


@pytest.mark.parametrize("level", [6, 8])
def test_an_auction_does_not_forget_its_first_households(level):
    [data] = data_of("alonso-auction", level)
    whole, late = (oracles.alonso_auction(data["d"], list(data["r"]), data["H"][first:]) for first in (0, 10))
    assert whole != late


@pytest.mark.parametrize("level", [6, 8])
def test_most_households_still_move_in_the_last_rounds(level):
    for item in rasero.items("urban/schelling-rounds", level=level, seed=6, count=3, keys=True, lang="en"):
        counts = item["derivation"].removeprefix("Unhappy households by round: ").partition(". ")[0]
        households = sum(cell != "." for cell in oracles.cells(oracles.parse(item["prompt"])["M"]).values())
        assert min(map(int, counts.split(", ")[-5:])) > households / 2


def test_a_walker_does_not_build_on_its_starting_cell():
    walker = "(1, 0): 1 1"
    assert aggregation([((1, 0), "11")]).value == oracles.dla_walkers([walker]) == 0
    assert aggregation([((1, 0), "10")]).value == 1


@pytest.mark.parametrize("family", ["automaton-growth", "schelling-rounds"])
def test_the_list_of_draws_is_explained_before_one_is_taken(family):
    [item] = rasero.items(f"urban/{family}", level=1, seed=6, count=1, lang="es")
    assert item["prompt"].index("la lista u") < item["prompt"].index("saca un número")
