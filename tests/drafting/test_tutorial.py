"""Runs the commands of docs/add-a-disease.md as they are written."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl

from support import run_cli

ROOT = Path(__file__).parents[2]
TUTORIAL = ROOT / "examples" / "tutorial"


def test_the_tutorial_runs_and_no_identifier_reaches_its_files(tmp_path):
    shutil.copytree(TUTORIAL, tmp_path, dirs_exist_ok=True)
    page = (ROOT / "docs" / "add-a-disease.md").read_text(encoding="utf-8")
    for command, shown in re.findall(r"```console\n\$ konsilium (.*?)\n(.*?)```", page, re.S):
        done = run_cli(*shlex.split(command), cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        assert shown in done.stdout.replace("\\", "/")
    risks = pl.read_csv(tmp_path / "risks.csv")
    assert risks["record_id"].to_list() == [f"SIM-060{number}" for number in range(1, 6)]
    assert risks["icu"].is_between(risks["icu_low"], risks["icu_high"]).all()
    for name in ("pneumonia/solver.onnx", "pneumonia.onnx", "report.html"):
        content = (tmp_path / name).read_bytes()
        assert b"SIM-0" not in content and b"simulated_patients.csv" not in content


def test_the_script_makes_the_tables(tmp_path):
    subprocess.run([sys.executable, TUTORIAL / "simulate.py", tmp_path], check=True)
    for name in ("simulated_patients.csv", "simulated_new_patients.csv"):
        assert pl.read_csv(tmp_path / name).equals(pl.read_csv(TUTORIAL / name))
