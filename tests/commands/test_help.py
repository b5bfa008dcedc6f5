import pytest
from support.studies import cli


@pytest.mark.parametrize(
    ("typed", "command"),
    [("report", "report "), ("run a b", "run "), ("code import", "code import "), ("code no", "code "), ("no", "")],
)
def test_an_error_in_a_command_points_to_its_own_help(typed, command):
    assert cli(*typed.split()).stderr.endswith(f"See: rasero {command}--help\n")
