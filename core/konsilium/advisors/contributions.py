"""How much each answer adds to a result."""

from __future__ import annotations

from itertools import permutations
from typing import TYPE_CHECKING

import numpy as np

from konsilium.arrays import Floats, Integers
from konsilium.consultation.extremes import explore
from konsilium.knowledge.schema import Outcome

if TYPE_CHECKING:
    from konsilium.consultation.model import Model

EXACT_UP_TO = 5
ROWS_TO_SPEND = 4096


def shapley_values(
    model: Model, outcome: Outcome, score: int, row: Floats, positions: list[int]
) -> tuple[float, Floats]:
    """The value with no answers, and what each answer at `positions` adds to it.

    An answer's share is the mean change that it makes as the answers become known in many orders. The
    changes along every order add up to the whole distance, so their means do too.
    """
    turns = _turns(len(positions))
    known = turns[:, None, :] < np.arange(len(positions) + 1)[None, :, None]
    rows = np.full((*known.shape[:2], len(row)), np.nan, np.float32)
    rows[:, :, positions] = np.where(known, row[positions].astype(np.float32), np.nan)
    results = model.session.run(rows.reshape(-1, len(row)), [outcome.id])[outcome.id]
    paths = results[:, score].astype(float).reshape(known.shape[:2])
    trained = model.trained(outcome.id)
    assert trained
    # Eligibility may refuse a part of the answers, though it accepts them all.
    for step in np.flatnonzero(np.isnan(paths).any(axis=0)):
        gaps = np.isnan(paths[:, step])
        paths[gaps, step] = paths[gaps, step - 1] if step else trained.average[score]
    return float(paths[0, 0]), np.take_along_axis(np.diff(paths), turns, axis=1).mean(axis=0)


def _turns(count: int) -> Integers:
    """[orders, answers]: when each answer becomes known. Fixed, and each order comes with its reverse."""
    if count <= EXACT_UP_TO:
        return np.array(list(permutations(range(count))), np.intp)
    pairs = max(4, min(64, ROWS_TO_SPEND // (2 * count)))
    turns = np.random.RandomState(0).rand(pairs, count).argsort(axis=1)
    return np.concatenate([turns, count - 1 - turns])


def item_points(
    model: Model, outcome: Outcome, row: Floats, positions: list[int]
) -> tuple[float, Floats] | None:
    """A score's starting points, and each item's over "no" or its least. None if items do not just add up."""

    def scores(rows: Floats) -> Floats:
        return model.run(rows)[outcome.id][:, 0].astype(float)

    def lowest(partial: Floats) -> Floats:
        rows, results = explore(model, partial)
        completed: Floats = rows[np.nan_to_num(results[outcome.id][:, 0], nan=np.inf).argmin()]
        return completed

    whole = lowest(row)
    without = np.tile(whole, (len(positions) + 1, 1))
    for index, position in enumerate(positions):
        without[index, position] = np.nan
        is_flag = model.knowledge.questions[position].type == "yes_no"
        without[[index, -1], position] = 0 if is_flag else lowest(without[index])[position]
    total, reduced = scores(whole[None])[0], scores(without)
    # An item that the population requires, or that applies only after another, has no points of its own.
    points = np.nan_to_num(total - reduced[:-1])
    adds_up = np.isclose(reduced[-1] + points.sum(), total, rtol=1e-5, atol=1e-5)
    return (float(reduced[-1]), points) if adds_up else None
