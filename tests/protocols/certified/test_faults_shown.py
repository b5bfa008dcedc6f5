"""Each error code is explained, and a street that an answer makes up is drawn."""

import json
import re

import pytest
from support.studies import ROOT

from rasero.core.records import Reply
from rasero.core.words import Voice
from rasero.protocols.certified.cases import case_blocks
from rasero.protocols.certified.errors import ERRORS
from rasero.protocols.certified.families import FAMILIES
from rasero.protocols.certified.kinds import family_of


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.kind)
def test_every_code_of_a_checker_is_explained(family):
    source = (ROOT / "src/rasero/protocols/certified" / family.kind / "checker.py").read_text("utf-8")
    assert set(re.findall(r'"([A-Z_]{5,})"', source)) - ERRORS.keys() == family.errors.keys()


@pytest.mark.parametrize(("kind", "solution"), [("route", ["A", "C"]), ("evacuation", [["A", "C", 2]])])
def test_a_street_that_does_not_exist_is_drawn_and_told(kind, solution):
    given = {"kind": kind, "streets": [["A", "B", 2], ["B", "C", 3]], "from": "A", "to": "C"}
    family = family_of(given)
    best = family.solve(family.read(given))
    key = {"problem": given, "optimum": best.value, "reference": best._asdict()}
    response = json.dumps(best._asdict() | {"solution": solution})
    theirs, reference = (b for b in case_blocks(key, Reply("ok", response), Voice("en")) if hasattr(b, "svg"))
    assert ">no street!<" in theirs.svg and "no street" in theirs.note
    assert "no street" not in reference.svg + reference.note
