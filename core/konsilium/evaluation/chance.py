"""Whether held-out predictions can be told from chance."""

from collections.abc import Sequence

import numpy as np

from konsilium.arrays import Floats, Integers
from konsilium.evaluation.cross_validation import Fold, scored_rows
from konsilium.evaluation.intervals import patient_sums
from konsilium.knowledge.schema import Outcome
from konsilium.tables.cohort import Cohort

LEAST_SIGNAL = 3.1
"""In standard errors. The usual 2.33 for 1% would not do: each fold's rows train the other folds' models,
which up to doubles the variance."""


def signal(outcome: Outcome, cohort: Cohort, folds: Sequence[Fold]) -> float:
    """How many standard errors the rank agreement of predictions and outcomes lies above none.

    Ranks are taken within each fold, so that a difference between the folds' models counts for nothing.
    """
    parts = []
    for fold in folds:
        observed, predicted = cohort.outcomes[outcome.id][fold.rows], fold.predicted[outcome.id]
        if (rows := scored_rows(observed, predicted)).any():
            parts.append((observed[rows], predicted[rows], cohort.patients[fold.rows][rows]))
    if not parts:
        return 0.0
    patients = np.concatenate([patients for *_, patients in parts])
    classes = np.arange(outcome.width)
    views = [lambda observed, predicted: (observed[:, None], predicted)]
    if outcome.type == "choice":
        views = [lambda observed, predicted: (observed[:, None] == classes, predicted)]
    if outcome.ordered:
        views.append(lambda observed, predicted: (observed[:, None], predicted @ classes[:, None]))
    signals = []
    for view in views:
        ranked = [[_centred_ranks(side) for side in view(*part[:2])] for part in parts]
        observed, predicted = (np.concatenate(side) for side in zip(*ranked, strict=True))
        signals.append(_standardised(observed, predicted, patients))
    return max(signals)


def _centred_ranks(columns: Floats) -> Floats:
    ordered = np.sort(columns, axis=0)
    ranks = [
        np.searchsorted(one, column) + np.searchsorted(one, column, "right")
        for one, column in zip(ordered.T, columns.T, strict=True)
    ]
    centred: Floats = np.transpose(ranks) / len(columns) - 1
    return centred


def _standardised(observed: Floats, predicted: Floats, patients: Integers) -> float:
    """Their sum of products, over its spread were they unrelated, but each alike within a patient."""
    own = [side.T @ side for side in (observed, predicted)]
    sums = [patient_sums(side, patients) for side in (observed, predicted)]
    shared = [summed.T @ summed - one for summed, one in zip(sums, own, strict=True)]
    sizes = np.unique(patients, return_counts=True)[1]
    pairs = max(int(sizes @ (sizes - 1)), 1)
    variance = np.vdot(*own) / len(patients) + max(np.vdot(*shared), 0) / pairs
    return float(np.vdot(observed, predicted) / np.sqrt(variance)) if variance > 0 else 0.0
