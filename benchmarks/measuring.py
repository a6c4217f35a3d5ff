"""Timing and printing, shared by the benchmarks."""

import time

import numpy as np


def timed(work):
    """The result of `work`, and the processor seconds that it took."""
    start = time.process_time()
    result = work()
    return result, time.process_time() - start


def fastest(work, repeats=5, calls=1):
    """Seconds a call, at best."""

    def batch():
        for _ in range(calls):
            work()

    work()
    return min(timed(batch)[1] for _ in range(repeats)) / calls


def geometric_mean(values):
    return float(np.exp(np.mean(np.log(list(values)))))


def print_table(title, header, rows):
    """As Markdown, ready for the docs."""
    print(f"\n### {title}\n")
    for cells in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
