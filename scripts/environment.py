"""Make a virtual environment in the clone, holding Rasero with pinned dependencies."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def prepared(name, extra):
    """Returns the folder of the environment's programs. It is rebuilt when the dependencies or Python change."""
    if sys.hexversion < 0x030B0000:
        sys.exit("Rasero needs Python 3.11 or later.")
    home = ROOT / name
    programs, stamp = home / ("Scripts" if os.name == "nt" else "bin"), home / "dependencies.sha256"
    dependencies = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    wanted = f"{platform.python_version()} {hashlib.sha256(dependencies).hexdigest()}"
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing into {name}…", file=sys.stderr)
        # Another Python's links and packages would be kept otherwise.
        same_python = stamp.exists() and stamp.read_text().split()[0] == platform.python_version()
        venv.create(home, with_pip=True, clear=not same_python, symlinks=os.name != "nt")
        python = str(programs / "python")
        installer = (
            ["uv", "pip", "install", "--python", python] if shutil.which("uv") else [python, "-m", "pip", "install"]
        )
        call([*installer, "--quiet", "-c", "constraints.txt", "-e", f".[{extra}]"], cwd=ROOT)
        stamp.write_text(wanted)
    return programs


def call(command, **options):
    if status := subprocess.call([str(part) for part in command], **options):
        sys.exit(status)
