import sys

import pytest
from support.studies import bank

import rasero
from rasero.core import progress
from rasero.core.progress import tracked


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)


def test_a_short_loop_shows_nothing(capsys):
    assert (list(tracked("abc", "Reading")), capsys.readouterr()) == (["a", "b", "c"], ("", ""))


def test_a_long_loop_writes_few_lines_and_leaves_a_terminal_clean(at_once, capsys, monkeypatch):
    list(tracked("abc", "Reading"))
    assert capsys.readouterr() == ("", "Reading: 1/3\n")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    list(tracked(iter("abc"), "Reading"))
    assert capsys.readouterr().err == "Reading: 1\r          \r"


def test_long_steps_show_progress_unless_told_not_to(at_once, capsys, tmp_path, mock):
    rasero.run(bank(tmp_path / "quiet", mock.subject()), progress=False)
    assert capsys.readouterr().err == ""
    rasero.plan(bank(tmp_path / "shown"))
    rasero.items("urban/zipf-rank", count=2)
    rasero.check([{"truth": "1", "tolerance": "exact", "response": "1"}])
    shown = capsys.readouterr().err
    assert all(label in shown for label in ("Making items and keys: 1", "Making items: 1", "Judging: 1/1"))
