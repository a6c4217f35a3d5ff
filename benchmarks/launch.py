"""From launch to the first question on screen, against importing the three libraries. POSIX only."""

import os
import pty
import subprocess
import sys
import time

import numpy as np
from measuring import print_table

import konsilium

RUNS = 11
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"} | {
    "TERM": "xterm-256color",
    "COLUMNS": "100",
    "LINES": "30",
}


def _seconds_until(text, *arguments):
    screen, terminal = pty.openpty()
    start = time.perf_counter()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen([sys.executable, *arguments], env=ENVIRONMENT, **streams) as process:
        os.close(terminal)
        shown = b""
        while text.encode() not in shown:
            shown += os.read(screen, 65536)
        seconds = time.perf_counter() - start
        process.kill()
    os.close(screen)
    return seconds


def run(_tables):
    rows = []
    for name in ("infarction", "score2"):
        model = konsilium.load(name)
        question = konsilium.english(model.knowledge.question(model.consult().next_question).label)[:20]
        pairs = [
            (
                _seconds_until(question, "-m", "konsilium", "consult", name, "--lang", "en"),
                _seconds_until("ready", "-c", "import textual.app, onnxruntime, pydantic; print('ready')"),
            )
            for _ in range(RUNS)
        ]
        ours, imports = np.median(pairs, axis=0)
        rows.append([name, f"{ours * 1000:.0f}", f"{imports * 1000:.0f}", f"{ours / imports:.2f}"])
    print_table("Launch", ["Knowledge base", "First question, ms", "Imports alone, ms", "Ratio"], rows)
