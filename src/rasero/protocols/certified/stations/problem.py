"""A stations problem: sites, and the districts that each one covers."""

from dataclasses import dataclass
from functools import cached_property
from string import digits
from typing import Any

from rasero.core.errors import BadInput, clip
from rasero.protocols.certified.problem import checked_name

MAX_SITES = 500
MAX_DISTRICTS = 500
_LABELS = ("id", "name", "title", "description", "note", "comment")
_SHAPE = '{"kind": "stations", "sites": {"A": ["north", "port"], "B": ["port", "mill"]}}'


@dataclass(frozen=True)
class Problem:
    sites: dict[str, list[str]]

    @cached_property
    def districts(self) -> list[str]:
        """Every district that some site covers: in alphabetical order, but d2 before d10."""
        listed = {district for covered in self.sites.values() for district in covered}
        return sorted(listed, key=lambda name: (name.rstrip(digits), len(name), name))

    def as_json(self) -> dict[str, Any]:
        return {"kind": "stations", "sites": {site: list(covered) for site, covered in self.sites.items()}}


def problem_from(given: Any) -> Problem:
    """Reads a problem. Raises BadInput unless all that it says is understood."""
    if not isinstance(given, dict) or not isinstance(given.get("sites"), dict) or not given["sites"]:
        raise BadInput(f"a stations problem needs sites, each with the districts that it covers, as in {_SHAPE}.")
    for field in given:
        if field not in ("kind", "sites", *_LABELS):
            raise BadInput(
                f"{clip(str(field))!r} would be ignored: in a stations problem every site counts the same, "
                "and the districts are those that the sites list. Remove it."
            )
    if len(given["sites"]) > MAX_SITES:
        raise BadInput(f"{len(given['sites'])} sites is past the limit of {MAX_SITES}. Use a smaller problem.")
    sites: dict[str, list[str]] = {}
    for written, covered in given["sites"].items():
        site = checked_name(written, "site")
        if site in sites:
            raise BadInput(f"two sites are named {clip(site)!r}. Rename one.")
        if not isinstance(covered, list | tuple):
            raise BadInput(f'the districts of site {clip(site)!r} must be a list, as in ["north", "port"].')
        sites[site] = list(dict.fromkeys(checked_name(name, "district") for name in covered))
    problem = Problem(sites)
    if not problem.districts:
        raise BadInput(f"no site covers any district. List them, as in {_SHAPE}.")
    if (count := len(problem.districts)) > MAX_DISTRICTS:
        raise BadInput(f"{count} districts is past the limit of {MAX_DISTRICTS}. Use a smaller problem.")
    return problem
