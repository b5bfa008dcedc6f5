import pytest

from rasero.grading import markup, spelling

GROUPS = [
    (markup.UNICODE, markup.plain),
    (markup.MARKUP, markup.plain),
    (spelling.BEFORE_MARKUP, spelling.spelt_out),
    (spelling.AFTER_MARKUP, spelling.spelt_out),
]
EACH = [pytest.param(rewrite, group, run, id=rewrite.name) for group, run in GROUPS for rewrite in group]


def squeezed(text):
    return " ".join(filter(None, text.split(" ")))


@pytest.mark.parametrize(("rewrite", "group", "run"), EACH)
def test_an_example_holds_and_needs_its_rewrite(rewrite, group, run):
    before, after = rewrite.example
    assert squeezed(run(before)) == after
    at = group.index(rewrite)
    del group[at]
    try:
        assert squeezed(run(before)) != after
    finally:
        group.insert(at, rewrite)


def test_names_are_distinct():
    assert len({each.id for each in EACH}) == len(EACH)
