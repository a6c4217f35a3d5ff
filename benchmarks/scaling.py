"""Time and peak memory of the commands as simulated tables grow tenfold. POSIX only."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from measuring import print_table

SHAPES = [(200, 5), (2_000, 50), (20_000, 50), (200_000, 50), (2_000, 500)]
# A child inherits its parent's peak memory, so a small launcher stands between.
LAUNCHER = (
    "import os, subprocess, sys; child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL); "
    "_, status, used = os.wait4(child.pid, 0); print(status, used.ru_utime + used.ru_stime, used.ru_maxrss)"
)


def simulated(rows, questions):
    """Correlated numbers, flags and choices in turn, with 3% gaps."""
    random = np.random.default_rng(0)
    latent = random.normal(size=(questions, rows)) + 0.5 * random.normal(size=rows)
    score = latent[:5].sum(axis=0) / 3 + latent[0] * latent[1] / 3 - 1
    columns = {}
    for at, values in enumerate(latent):
        coded = [
            (50 + 10 * values).round(1).clip(1),
            values > 0.7,
            np.array(list("abc"))[np.digitize(values, [-0.5, 0.5])],
        ]
        columns[f"q{at}"] = pl.Series(coded[at % 3]).scatter(np.flatnonzero(random.random(rows) < 0.03), None)
    return pl.DataFrame(columns | {"ill": random.random(rows) < 1 / (1 + np.exp(-score))})


def cost(*arguments):
    """Processor seconds and peak megabytes of one command."""
    command = [sys.executable, "-c", LAUNCHER, sys.executable, "-m", "konsilium", *map(str, arguments)]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    status, seconds, kilobytes = map(float, finished.stdout.split())
    assert status == 0, finished.stderr
    return seconds, kilobytes / 1024


def _commands(workspace, rows, questions):
    table, folder, answers = (
        workspace / "table.csv",
        workspace / f"kb-{rows}-{questions}",
        workspace / "answers.json",
    )
    frame = simulated(rows, questions)
    frame.write_csv(table)
    answers.write_text(json.dumps(frame.drop("ill").row(0, named=True) | {"q0": None}))
    return folder, {
        "new": cost("new", folder, "--cohort", table, "--outcome", "ill"),
        "train --no-validate": cost("train", folder, "--no-validate"),
        "train": cost("train", folder),
        "evaluate --report": cost("evaluate", folder, "--report", folder / "report.html"),
        "predict": cost("predict", folder, table),
        "consult --json": cost("consult", folder, "--answers", answers, "--json"),
    }


def _streaming(workspace, folder):
    frame, rows = simulated(100_000, SHAPES[0][1]), []
    for suffix, write in (("csv", pl.DataFrame.write_csv), ("parquet", pl.DataFrame.write_parquet)):
        peaks = []
        for copies in (10, 100):
            write(pl.concat([frame] * copies), workspace / f"large.{suffix}")
            peaks.append(
                cost(
                    "predict", folder, workspace / f"large.{suffix}", "-o", os.fspath(workspace / "out.csv")
                )[1]
            )
        rows.append([suffix, *(f"{peak:.0f}" for peak in peaks), f"{peaks[1] / peaks[0]:.2f}"])
    print_table(
        "Peak memory of predict", ["Input", "1 million rows, MB", "10 million rows, MB", "Ratio"], rows
    )


def run(_tables):
    with tempfile.TemporaryDirectory() as directory:
        measured = {shape: _commands(Path(directory), *shape) for shape in SHAPES}
        folder, commands = measured[SHAPES[0]]
        rows = [
            [
                f"`{command}`",
                *("{:.1f} s, {:.0f} MB".format(*costs[command]) for _, costs in measured.values()),
            ]
            for command in commands
        ]
        print_table("Commands, by rows × questions", ["Command", *(f"{r:,} × {q}" for r, q in SHAPES)], rows)
        _streaming(Path(directory), folder)
