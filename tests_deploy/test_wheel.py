"""The wheel in a clean environment outside the checkout, with plugins installed beside it by pip."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    env = {key: value for key, value in os.environ.items() if not key.startswith(("KONSILIUM", "PYTHON"))}

    def run(program, *arguments):
        command = [folder / "venv" / "bin" / program, *arguments]
        finished = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=False)
        assert finished.returncode == 0, finished.stdout + finished.stderr
        return finished

    run("pip", "install", "--no-compile", *folder.glob("*.whl"))
    return run


def consult(run, name, answers, folder):
    (folder / "answers.json").write_text(json.dumps(answers))
    return json.loads(
        run("konsilium", "consult", name, "--answers", folder / "answers.json", "--json").stdout
    )


def test_the_wheel_consults_by_itself(run, tmp_path):
    entries = json.loads(run("konsilium", "list", "--json").stdout)
    assert not any(Path(entry["path"]).is_relative_to(ROOT) for entry in entries)
    assert all(entry["ready"] or entry["id"].endswith("-study") for entry in entries)
    assert consult(run, "infarction", {}, tmp_path)["outcomes"]["death"]["value"] == pytest.approx(
        0.159, abs=0.02
    )
    assert "new-plugin" in run("konsilium", "--help").stdout
    run("konsilium", "check", "infarction")


def test_a_scaffolded_plugin_works_beside_a_broken_one(run, tmp_path):
    good, broken = tmp_path / "my-ward", tmp_path / "a-broken"
    for folder in (good, broken):
        run("konsilium", "new-plugin", folder)
    (broken / "konsilium_a_broken" / "__init__.py").write_text("import a_module_that_is_not_there")
    worked = shutil.copytree(ROOT / "examples" / "plugin", tmp_path / "worked")
    run("pip", "install", good, broken, worked, "pytest>=8.4,<10")
    for folder in (good, worked):
        run("pytest", folder)
    assert consult(run, "my-ward", {"weight": 64, "height": 160}, tmp_path)["outcomes"]["bmi"]["value"] == 25
    assert consult(run, "infarction", {"age": 70}, tmp_path)["outcomes"]["death"]["status"] == "ok"
    assert "'a-broken' is broken" in run("konsilium", "list").stderr
    states = json.loads(run("konsilium", "plugins", "--json").stdout)
    assert [state["name"] for state in states if not state["ok"]] == ["a-broken"]
