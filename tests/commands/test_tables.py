import sys

import pytest

from rasero.cli.output import say_table
from rasero.document import Cell, Table

TABLE = Table("Scores", ["Subject", "Right"], [["[red]a\x1b[2J", Cell("3", aside="of 4")], ["b", "12"]])


@pytest.mark.parametrize("is_terminal", [False, True])
def test_a_table_has_the_same_text_in_a_pipe_and_at_a_terminal(capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_terminal)
    monkeypatch.setenv("TTY_COMPATIBLE", "0")  # no colours
    say_table(TABLE, titled=True)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines() if line.strip(" ─")]
    assert lines == ["Scores", "Subject Right", "[red]a\ufffd[2J 3 (of 4)", "b 12"]
