import signal
import subprocess
import sys

import pytest

from rasero.files.atomic import write_text

SLOW_WRITER = """
import sys
from pathlib import Path
from rasero.files.atomic import write_text

def parts():
    yield "half "
    print("writing", flush=True)
    yield input()

write_text(Path(sys.argv[1]), parts())
"""


@pytest.fixture
def writer(tmp_path):
    command = [sys.executable, "-c", SLOW_WRITER, tmp_path / "slow.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "writing\n"
        yield process


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_next_write_clears_what_a_killed_one_left(tmp_path, writer):
    writer.kill()
    writer.wait()
    assert len(names(tmp_path)) == 1
    write_text(tmp_path / "other.txt", "whole")
    assert names(tmp_path) == ["other.txt"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot catch it")
def test_sigterm_leaves_nothing_and_still_ends_the_process(tmp_path, writer):
    writer.terminate()
    assert (writer.wait(), names(tmp_path)) == (-signal.SIGTERM, [])


def test_a_write_in_progress_is_left_alone(tmp_path, writer):
    write_text(tmp_path / "other.txt", "whole")
    writer.communicate("and half\n")
    assert (names(tmp_path), (tmp_path / "slow.txt").read_text()) == (["other.txt", "slow.txt"], "half and half")


def test_a_write_inside_another_is_left_alone(tmp_path):
    def parts():
        write_text(tmp_path / "inner.txt", "inner")
        yield "outer"

    write_text(tmp_path / "outer.txt", parts())
    assert names(tmp_path) == ["inner.txt", "outer.txt"]
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
