"""Runs Konsilium and its peers side by side on one thread, and prints the ratios as Markdown.

KONSILIUM_DATA=... python benchmarks/run.py [PART ...] [--tuning]
"""

import argparse
import os
import tempfile
import warnings
from importlib import import_module

PARTS = ("accuracy", "scoring", "auditing", "interviews", "launch", "scaling")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; by default all")
    parser.add_argument(
        "--tuning", action="store_true", help="use the tables that the defaults were tuned on"
    )
    options = parser.parse_args()
    # Before NumPy and Polars are imported, or they would start their own threads.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")
    warnings.simplefilter("ignore")
    from tables import TUNING, UNTOUCHED, prepare

    with tempfile.TemporaryDirectory() as workspace:
        tables = [prepare(name, workspace) for name in (TUNING if options.tuning else UNTOUCHED)]
        for part in options.parts or PARTS:
            import_module(part).run(tables)


if __name__ == "__main__":
    main()
