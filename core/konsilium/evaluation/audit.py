"""Finds anomalous records by refitting a network without each in turn. No data is changed."""

import os
from dataclasses import replace
from math import ceil
from typing import Any, Literal

import numpy as np

from konsilium import limits
from konsilium.arrays import Floats
from konsilium.consultation.loading import load
from konsilium.consultation.result import Value
from konsilium.errors import KnowledgeError, TableError, suggestion
from konsilium.interfaces import Problem
from konsilium.knowledge.answers import from_number
from konsilium.knowledge.reader import read_folder
from konsilium.knowledge.schema import Answer, KnowledgeBase
from konsilium.network.losses import link, row_losses
from konsilium.network.networks import Architecture
from konsilium.network.robust import RobustEncoder
from konsilium.network.trainer import Penalty, Rows, Schedule, train
from konsilium.network.tuning import Tuner
from konsilium.progress import Progress, silent
from konsilium.records import Record
from konsilium.registry import locate
from konsilium.tables.cohort import Cohort
from konsilium.tables.loading import read_cohort
from konsilium.tables.screening import without_giveaways
from konsilium.training.encoding import EncodedCohort

Method = Literal["auto", "held-out", "influence"]

SMALL_COHORT = 100
"""Below this many records the influence method is the default."""
NETWORK = Architecture(hidden=(4,))
PENALTIES = [
    Penalty(ridge, 3, lasso, bends=8) for ridge, lasso in ((2, 0), (8, 0), (32, 0), (128, 0), (1, 3), (1, 8))
]
REFIT = Schedule(steps=12, rate=0.02, batch=limits.AUDIT_ROWS)
CELLS_AT_ONCE = 40_000
"""Members times rows in one batch of refits: few enough to stay in the processor's cache."""


class Suspect(Record):
    row: int
    """1 is the first patient."""
    score: float
    """Higher is more suspect; 0 for a row with no recorded outcome."""
    outcome: str
    recorded: Answer
    expected: Value
    """What the network gives when fitted without this patient."""


def audit(
    knowledge_base: str | os.PathLike[str],
    cohort: Any,
    *,
    outcome: str | None = None,
    method: Method = "auto",
    seed: int = 0,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Progress = silent,
) -> list[Suspect]:
    """Every row, most suspect first, for one outcome: by default the first. No trained solver is needed.

    "held-out" ranks by the refitted network's error on the record left out, "influence" by how far the
    training error falls without it.
    """
    path = locate(knowledge_base)
    knowledge = read_folder(path).knowledge if path.is_dir() else load(path).knowledge
    names = [one.id for one in knowledge.outcomes]
    if outcome is not None and outcome not in names:
        raise KnowledgeError(f"'{knowledge.id}' has no outcome '{outcome}'.{suggestion(outcome, names)}")
    patients = read_cohort(knowledge, cohort, sheet=sheet, encoding=encoding)
    if len(patients) > limits.AUDIT_ROWS:
        raise TableError(
            f"The table has {len(patients):,} rows, over the audit's limit of {limits.AUDIT_ROWS:,}. Audit it in parts."
        )
    knowledge = without_giveaways(knowledge, patients)
    return _suspects(knowledge, patients, outcome or names[0], method, seed, progress)


def _suspects(
    knowledge: KnowledgeBase, cohort: Cohort, name: str, method: Method, seed: int, progress: Progress
) -> list[Suspect]:
    outcome = knowledge.outcome(name)
    task = EncodedCohort(knowledge, RobustEncoder(), cohort, seed).task(outcome)
    by_influence = method == "influence" or (method == "auto" and len(task.rows) < SMALL_COHORT)
    scores, expected = leave_each_out(task.problem, cohort.patients[task.rows], by_influence, progress)
    expected = (expected * task.unit + task.centre).astype(float).round(5).tolist()
    suspects = {
        index: Suspect(row=int(row), score=0, outcome=name, recorded=None, expected=None)
        for index, row in enumerate(cohort.rows)
    }
    ranked = []
    for at in np.argsort(-scores, kind="stable"):
        index = int(task.rows[at])
        value = (
            dict(zip(outcome.option_ids, expected[at], strict=True)) if outcome.options else expected[at][0]
        )
        recorded = from_number(outcome, cohort.outcomes[name][index])
        ranked.append(
            suspects.pop(index).model_copy(
                update={"score": float(scores[at]), "recorded": recorded, "expected": value}
            )
        )
    return ranked + list(suspects.values())


def leave_each_out(
    problem: Problem, patients: np.ndarray, by_influence: bool, progress: Progress
) -> tuple[Floats, Floats]:
    """Each row's score, and [rows, scores] of what was expected of it. Refits start from the full fit."""
    rows = Rows.of(problem)
    best = min(
        Tuner(problem).train(NETWORK, PENALTIES, Schedule(steps=80, rate=0.1, epochs=4)),
        key=lambda one: one.loss,
    )
    whole = best.networks.take(np.array([0]))
    train(whole, rows, np.ones((1, len(rows))), [best.penalty], replace(REFIT, steps=200, rate=0.05))
    whole_error = row_losses(
        rows.kind, whole.forward(rows.columns, rows.linear_columns).scores, rows.target
    ).sum()
    scores, expected = np.zeros(len(rows)), np.zeros(rows.target.T.shape)
    people = np.unique(patients)
    for done, group in enumerate(
        batches := np.array_split(people, min(ceil(len(people) * len(rows) / CELLS_AT_ONCE), len(people)))
    ):
        progress("Refitting without each patient", done, len(batches))
        kept = patients != group[:, None]
        refits = whole.take(np.zeros(len(group), np.intp))
        train(refits, rows, kept, [best.penalty] * len(group), REFIT)
        refitted = refits.forward(rows.columns, rows.linear_columns).scores
        losses = row_losses(rows.kind, refitted, rows.target)
        member, row = np.nonzero(~kept)
        scores[row] = losses[member, row]
        if by_influence:
            # A patient's rows share the fall in the others' error, and each keeps its own error.
            own = row_losses(
                rows.kind, whole.forward(rows.columns, rows.linear_columns).scores[0], rows.target
            )
            others = (whole_error - ~kept @ own - (losses * kept).sum(axis=1)) / (~kept).sum(axis=1)
            scores[row] = np.maximum(own[row] + others[member], 0)
        expected[row] = link(rows.kind, refitted)[member, :, row]
    return scores, expected
