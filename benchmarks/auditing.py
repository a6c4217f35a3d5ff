"""`audit`: how well it finds flipped labels, against cleanlab, and its speed, against a loop of refits."""

import numpy as np
import peers
import polars as pl
from cleanlab.rank import get_label_quality_scores
from measuring import geometric_mean, print_table, timed
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier

import konsilium
from konsilium.evaluation.audit import SOLVER

FLIPPED_SHARE = 0.05
TRIALS = 5
TIMED_REFITS = 10
MOST_ROWS = 2000


def _precisions(table, seed):
    flipped = np.random.default_rng(seed).permutation(len(table.target)) < FLIPPED_SHARE * len(table.target)
    labels = (table.target == 1) ^ flipped
    column = table.frame[table.outcome.header]
    no, yes = (column[int(np.argmax(table.target == value))] for value in (0, 1))
    frame = table.frame.with_columns(pl.Series(column.name, [yes if label else no for label in labels]))
    suspects, seconds = timed(lambda: konsilium.audit(table.folder, frame))
    scores = [suspect.score for suspect in sorted(suspects, key=lambda one: one.row)]
    regression, folds = (
        peers.pipeline("LogisticRegressionCV", table),
        StratifiedKFold(shuffle=True, random_state=0),
    )
    chances = cross_val_predict(regression, peers.inputs(table), labels, cv=folds, method="predict_proba")
    quality = get_label_quality_scores(labels.astype(int), chances)
    return average_precision_score(flipped, scores), average_precision_score(flipped, -quality), seconds


def _loop_seconds(table):
    """A few refits, scaled to one for each row."""
    features = peers.pipeline("MLP", table)[:-1].fit_transform(peers.inputs(table))

    def refit():
        for row in range(TIMED_REFITS):
            kept = np.arange(len(features)) != row
            MLPClassifier(SOLVER.hidden, random_state=0).fit(features[kept], table.target[kept])

    return timed(refit)[1] / TIMED_REFITS * len(features)


def run(tables):
    results = {}
    for table in tables:
        if table.outcome.type == "yes_no" and len(table.cohort) <= MOST_ROWS:
            ours, theirs, seconds = np.mean([_precisions(table, seed) for seed in range(TRIALS)], axis=0)
            results[table.name] = ours, theirs, _loop_seconds(table) / seconds
    ours, theirs, ratios = zip(*results.values(), strict=True)
    results["**mean** (geometric for speed)"] = np.mean(ours), np.mean(theirs), geometric_mean(ratios)
    print_table(
        "Audit, with 5% of labels flipped",
        ["Table", "Average precision", "cleanlab's", "Times faster than the loop"],
        [
            [name, f"{ours:.3f}", f"{theirs:.3f}", f"{ratio:.0f}"]
            for name, (ours, theirs, ratio) in results.items()
        ],
    )
