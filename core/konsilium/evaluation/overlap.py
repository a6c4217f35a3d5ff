"""Recognises the training table, and tables that share its rows, without keeping anything of one patient."""

import numpy as np

from konsilium.arrays import Floats
from konsilium.consultation.model import Model
from konsilium.knowledge.logic import apply_conditions
from konsilium.tables.cohort import Cohort

RUN = 12
"""Rows in one digest: too many to guess."""
KEPT_RUNS = 24


def training_runs(cohort: Cohort) -> list[str]:
    kept = []
    for runs in _runs(cohort.answers):
        apart = runs[::RUN]
        kept += apart[:: max(-(-len(apart) // KEPT_RUNS), 1)].tolist()
    return [f"{run:x}" for run in kept]


def shares_rows(cohort: Cohort, stored_runs: list[str]) -> bool:
    """Finds the training table with rows added, removed or corrected, but not a scattered sample of it."""
    stored = np.array([int(run, 16) for run in stored_runs], np.uint64)
    return any(np.isin(stored, runs).any() for runs in _runs(cohort.answers))


def is_training_table(model: Model, cohort: Cohort) -> bool:
    """In any order of rows, and for a solver that was not validated too: its summaries are this table's."""
    summary = model.summary.cohort
    if summary is None or summary.rows != len(cohort):
        return False
    answers = apply_conditions(model.knowledge, cohort.answers)
    for spread, column in zip(summary.questions, answers.T, strict=True):
        known = column[~np.isnan(column)]
        tolerance = 1e-6 * np.abs(spread.levels).sum()
        if abs((known.mean() if len(known) else 0) - np.dot(spread.levels, spread.shares)) > tolerance:
            return False
    return True


def _runs(answers: Floats) -> list[np.ndarray]:
    """A digest of every run of different rows: in the table's order, and in an order of the rows' own."""
    rows = np.zeros(len(answers), np.uint64)
    for column in answers.T:
        rows = _mixed(rows + np.nan_to_num(column + 0.0, nan=np.inf).astype("<f8").view("<u8"))
    found = []
    for ordered in (rows, np.sort(rows)):
        count = max(len(ordered) - RUN + 1, 0)
        members = [ordered[place : place + count] for place in range(RUN)]
        digests = np.zeros(count, np.uint64)
        for member in members:
            digests = _mixed(digests + member)
        # With few questions, unrelated tables have the same rows many times over.
        different = (np.diff(np.sort(members, axis=0), axis=0) != 0).all(axis=0)
        found.append(digests[different])
    return found


def _mixed(values: np.ndarray) -> np.ndarray:
    """SplitMix64's finaliser, which stays the same from one version of a library to the next."""
    values = (values ^ values >> 30) * 0xBF58476D1CE4E5B9
    values = (values ^ values >> 27) * 0x94D049BB133111EB
    mixed: np.ndarray = values ^ values >> 31
    return mixed
