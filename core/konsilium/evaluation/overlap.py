"""Recognises the training table, and tables that share its rows, without keeping anything of one patient."""

import numpy as np

from konsilium.arrays import Floats
from konsilium.consultation.model import Model
from konsilium.evaluation.record import Evaluation
from konsilium.knowledge.logic import apply_conditions, eligible
from konsilium.tables.cohort import Cohort

RUN = 12
"""Rows in one digest: too many to guess."""
KEPT_RUNS = 24
ROWS_IN_A_BUCKET = 4
"""With several, a bucket's sum does not tell whether one given patient is in it."""
MOST_BUCKETS = 2000
REPEATED_SHARE = 0.03
SURE = 4
"""Standard errors: an innocent table is refused about once in 30,000."""
DIFFERENT_COHORTS = "The outcomes were learnt from different cohorts."
"""How the warning of such a merged file begins."""


def training_runs(cohort: Cohort) -> list[str]:
    kept = []
    for runs in _runs(cohort.answers):
        apart = runs[::RUN]
        kept += apart[:: max(-(-len(apart) // KEPT_RUNS), 1)].tolist()
    return [f"{run:x}" for run in kept]


def training_sketch(cohort: Cohort) -> list[int]:
    """A count sketch. There is none if rows repeat, because then new patients match old ones by chance."""
    rows = np.unique(_row_digests(cohort.answers))
    buckets = min(len(rows) // ROWS_IN_A_BUCKET, MOST_BUCKETS)
    if len(rows) < (1 - REPEATED_SHARE) * len(cohort) or buckets < RUN:
        return []
    sketch: list[int] = _sketch(rows, buckets).astype(int).tolist()
    return sketch


def shares_rows(cohort: Cohort, stored: Evaluation) -> bool:
    """Finds the training table with rows added, removed or corrected, and a large sample of its rows."""
    kept = np.array([int(run, 16) for run in stored.training_runs], np.uint64)
    if any(np.isin(kept, runs).any() for runs in _runs(cohort.answers)):
        return True
    if not stored.training_sketch:
        return False
    rows, theirs = np.unique(_row_digests(cohort.answers)), np.array(stored.training_sketch, float)
    ours = _sketch(rows, len(theirs))
    # The product estimates the rows in common.
    error = np.sqrt((ours @ ours) * (theirs @ theirs) / len(theirs))
    return bool(ours @ theirs > SURE * error + 2 * REPEATED_SHARE * len(rows))


def _sketch(rows: np.ndarray, buckets: int) -> Floats:
    return np.bincount((rows % buckets).astype(np.intp), np.where(rows >> 63, 1, -1), buckets).astype(float)


def _row_digests(answers: Floats) -> np.ndarray:
    rows = np.zeros(len(answers), np.uint64)
    for column in answers.T:
        rows = _mixed(rows + np.where(np.isnan(column), np.inf, column + 0.0).astype("<f8").view("<u8"))
    return rows


def is_training_table(model: Model, cohort: Cohort) -> bool:
    """In any order of rows, and for a solver that was not validated too: its summaries are this table's."""
    return bool(same := _same_questions(model, cohort)) and all(same)


def resembles_training_table(model: Model, cohort: Cohort) -> bool:
    """The same patients with a column rounded, cleared or corrected, or those of a merged file's source."""
    if not _has_same_outcome(model, cohort):
        return False
    # A file merged from different cohorts summarises the questions of only one of them.
    merged = any(one.startswith(DIFFERENT_COHORTS) for one in model.summary.warnings)
    same = _same_questions(model, cohort)
    return merged or sum(same) > max(len(same) / 2, 1)


def _same_questions(model: Model, cohort: Cohort) -> list[bool]:
    """Whether each has the mean that it had in training. Empty if the number of rows differs."""
    summary = model.summary.cohort
    answers = apply_conditions(model.knowledge, cohort.answers[eligible(model.knowledge, cohort.answers)])
    if summary is None or summary.rows != len(answers):
        return []
    same = []
    for spread, column in zip(summary.questions, answers.T, strict=True):
        known = column[~np.isnan(column)]
        difference = (known.mean() if len(known) else 0) - np.dot(spread.levels, spread.shares)
        same.append(bool(abs(difference) <= 1e-6 * np.abs(spread.levels).sum()))
    return same


def _has_same_outcome(model: Model, cohort: Cohort) -> bool:
    if (summary := model.summary.cohort) is None:
        return False
    inside = eligible(model.knowledge, cohort.answers)
    for outcome in model.knowledge.outcomes:
        trained, observed = summary.outcomes[outcome.id], cohort.outcomes[outcome.id][inside]
        observed = observed[~np.isnan(observed)]
        if len(observed) == trained.rows:
            columns = np.eye(outcome.width)[observed.astype(int)] if outcome.type == "choice" else observed
            if np.allclose(columns.mean(axis=0), trained.average, rtol=1e-5):
                return True
    return False


def _runs(answers: Floats) -> list[np.ndarray]:
    """A digest of every run of different rows: in the table's order, and in an order of the rows' own."""
    rows, found = _row_digests(answers), []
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
