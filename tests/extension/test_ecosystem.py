"""Rasero among other programs: installed outside the checkout, extended, under Inspect and on Dask."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.mock import completion
from support.studies import ROOT, bank, cli, json_lines, study

import rasero
from rasero.cli.app import app

IN_THE_SANDBOX = """
import asyncio
from rasero.collect.sandbox import Limits, Sandbox

async def main():
    async with Sandbox(Limits()) as sandbox:
        print((await sandbox.run("import sys; print(sys.platform)")).text)

asyncio.run(main())
"""


def call(*command, **options):
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(python, *arguments):
    pip = (
        ["uv", "pip", "install", "--python", python]
        if shutil.which("uv")
        else [sys.executable, "-m", "pip", "--python", python, "install"]
    )
    call(*pip, *arguments)


@pytest.mark.parametrize(("source", "version"), [("wheel", "3.11"), ("git", "3.13")])
def test_an_installed_copy_runs_a_study_on_another_python(tmp_path, mock, source, version):
    python = shutil.which(f"python{version}")
    if not python or subprocess.run([python, "-V"], capture_output=True).returncode:
        pytest.skip(f"Python {version} is not installed")
    call(python, "-m", "venv", "--without-pip", tmp_path / "env")
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    install(programs / "python", "-c", ROOT / "constraints.txt", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))

    def installed(*arguments):
        return call(programs / "rasero", *arguments, cwd=tmp_path)

    assert (
        json.loads(installed("run", bank(tmp_path / "bank", mock.subject()), "--json"))["subjects"]["m"]["correct"] == 3
    )
    installed("publish", "bank", "bundle")
    assert "holds" in installed("verify", "bundle")
    for protocol in ("urban", "scheduling", "frames"):
        installed("init", protocol, "--protocol", protocol)
        installed("report", protocol)
    same = rasero.items("urban/zipf-slope", seed=1, level=5, count=2, keys=True)
    assert json_lines(installed("items", "urban/zipf-slope", "--seed", 1, "--level", 5, "--count", 2, "--keys")) == same
    assert len(list((tmp_path / "env").rglob("rasero/py.typed"))) >= 1

    bank(tmp_path / "tools", mock.subject(tools=["python"]))
    plan = subprocess.run([programs / "rasero", "plan", "tools"], capture_output=True, text=True, cwd=tmp_path)
    advice = " ".join((plan.stdout + plan.stderr).split())
    assert 'pip install ".[sandbox]"' in advice
    assert ("Python 3.12 or later" in advice) == (version == "3.11")
    if version != "3.11":
        install(programs / "python", "-c", ROOT / "constraints.txt", f"rasero[sandbox] @ git+{ROOT.as_uri()}")
        assert "[sandbox]" not in installed("plan", "tools")
        assert call(programs / "python", "-I", "-c", IN_THE_SANDBOX).strip() == "wasi"


def test_a_third_partys_package_adds_a_family_and_a_protocol(tmp_path, mock):
    install(sys.executable, "--target", tmp_path / "site", ROOT / "examples/plugin")
    env, mock.answer = {"PYTHONPATH": str(tmp_path / "site")}, lambda seen: completion("Final answer: 8")
    assert "transit/meeting" in cli("items", "--list", env=env).stdout.split()
    fresh = study(tmp_path / "fresh", "urban", mock.subject(), urban={"families": ["transit/meeting"]})
    assert json.loads(cli("run", fresh, "--json", env=env).stdout)["subjects"]["m"]["total"] == 10
    letters = study(tmp_path / "letters", "letters", mock.subject())
    assert json.loads(cli("run", letters, "--json", env=env).stdout)["subjects"]["m"]["correct"] == 1


@pytest.mark.parametrize("name", ["urban/shortest-route", "scheduling/search", "certified"])
def test_families_run_as_inspect_tasks(tmp_path, mock, name):
    items = rasero.items(name, seed=1, level=1, count=4, keys=True)
    right = {
        i["prompt"]: json.dumps(i["reference"]) if "reference" in i else f"Final answer: {i['truth']}"
        for i in items[:3]
    }
    mock.answer = lambda seen: completion(
        right.get(seen.prompt, "No idea."), id="c", object="chat.completion", created=0
    )
    options = [f"-T{option}" for option in (f"name={name}", "seed=1", "level=1", "count=4")]
    call(
        Path(sys.executable).with_name("inspect"), "eval", "rasero/items", *options, "--model", "openai-api/mock/m",
        "--model-base-url", f"{mock.url}/v1", "--log-format", "json", "--display", "none",
        env=os.environ | {"MOCK_API_KEY": "unused", "XDG_DATA_HOME": str(tmp_path)}, cwd=tmp_path,
    )  # fmt: skip
    log = json.loads(next(tmp_path.glob("logs/*.json")).read_bytes())
    assert log["results"]["scores"][0]["metrics"]["accuracy"]["value"] == 0.75


def test_the_dask_example():
    assert call(sys.executable, ROOT / "examples/dask_cluster.py").strip() == "{'correct': 300, 'incorrect': 100}"


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_shell_completion_knows_the_commands_and_flags(shell):
    script = app.generate_completion(shell=shell)
    assert all(word in script for word in ("adjudicate", "retry-timeouts"))
