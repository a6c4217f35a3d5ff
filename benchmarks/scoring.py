"""Scoring speed in onnxruntime, against skl2onnx's export of the MLP pipeline."""

import numpy as np
import onnxruntime
import peers
from measuring import fastest, geometric_mean, print_table
from skl2onnx import to_onnx

from konsilium.training.fitting import fit_model

BATCH_ROWS = 20_000


def _runner(content):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(content, options)
    name = session.get_inputs()[0].name
    return lambda rows: session.run(None, {name: rows})


def _batch_seconds(run, rows):
    """The whole batch in one call, or in pieces that fit the cache, whichever is quicker."""
    return min(
        fastest(lambda size=size: [run(rows[first : first + size]) for first in range(0, len(rows), size)], 3)
        for size in (512, len(rows))
    )


def measure(table):
    answers = table.cohort.answers.astype(np.float32)
    coded = peers.inputs(table).astype(np.float32)
    pipeline = peers.pipeline("MLP", table).fit(coded, table.target)
    ours = _runner(fit_model(table.knowledge, table.cohort).to_bytes())
    theirs = _runner(to_onnx(pipeline, coded[:1], options={"zipmap": False}).SerializeToString())
    picks = np.random.default_rng(0).integers(len(answers), size=BATCH_ROWS)
    one, their_one = answers[:1], coded[:1]
    single = fastest(lambda: ours(one), calls=500)
    return (
        _batch_seconds(theirs, coded[picks]) / _batch_seconds(ours, answers[picks]),
        fastest(lambda: theirs(their_one), calls=500) / single,
        fastest(lambda: pipeline.predict_proba(their_one), calls=20) / single,
        single * 1e6,
    )


def run(tables):
    results = {table.name: measure(table) for table in tables if table.outcome.type != "number"}
    results["**geometric mean**"] = [geometric_mean(column) for column in zip(*results.values(), strict=True)]
    print_table(
        "Scoring: times faster than the MLP pipeline",
        ["Table", "Batch, skl2onnx", "One patient, skl2onnx", "One patient, scikit-learn", "One patient, µs"],
        [
            [name, f"{batch:.2f}", f"{one:.2f}", f"{python:.0f}", f"{micro:.0f}"]
            for name, (batch, one, python, micro) in results.items()
        ],
    )
