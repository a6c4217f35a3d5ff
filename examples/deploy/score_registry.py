"""Scores a folder of Parquet files on Dask. It needs Konsilium's `dask` extra.

On a cluster, every worker needs Konsilium, and must see the model and both folders under the same paths.
"""

import argparse
import sys
from pathlib import Path

import dask.dataframe as dd
from dask.distributed import Client

import konsilium


def score_partition(patients, model, keep):
    return konsilium.load(model).predict(patients, keep=keep).to_pandas(use_pyarrow_extension_array=True)


def score_registry(model, source, target, keep=()):
    # Arrow's types keep a whole-number id whole when its column has gaps.
    patients = dd.read_parquet(source, dtype_backend="pyarrow")
    shape = score_partition(patients.head(1, npartitions=-1), model, keep).head(0)
    patients.map_partitions(score_partition, model, keep, meta=shape).to_parquet(target, write_index=False)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="an installed id, a knowledge-base folder or an exported file")
    parser.add_argument("source", help="a folder of Parquet files")
    parser.add_argument("target", help="a new folder for the results")
    parser.add_argument("--keep", action="append", default=[], help="a column to copy through, such as an id")
    parser.add_argument("--scheduler", help="a cluster's address; by default, two workers on this machine")
    arguments = parser.parse_args()
    if Path(arguments.target).exists():
        sys.exit(f"Error: {arguments.target} already exists. Name a new folder.")
    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with Client(arguments.scheduler) if arguments.scheduler else Client(**local):
        try:
            score_registry(arguments.model, arguments.source, arguments.target, arguments.keep)
        except konsilium.KonsiliumError as error:
            sys.exit(f"Error in one partition, so the results are not whole: {error}")


if __name__ == "__main__":
    main()
