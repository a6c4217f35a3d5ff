"""Numbers such as 999 that stand for unknown, and would be learnt as measurements."""

from collections.abc import Sequence

import numpy as np

from konsilium.drafting.columns import Column
from konsilium.drafting.variables import Drafted
from konsilium.tables.words import quoted

_CODES = {99, -9, -99, -999, -9999, 777, 888, 997, 998, 999, 7777, 8888, 9999, 99999}
_SMALL_CODES = {-1, 9}
"""These are often true answers, so in a question they are only named."""


def check_gap_codes(questions: Sequence[Drafted], outcomes: Sequence[Drafted], keep: Sequence[int]) -> None:
    refused = {}
    for drafted in (*questions, *outcomes):
        column = drafted.column
        if column.position in keep or column.unread.any() or not (codes := _far_codes(column)):
            continue
        if set(codes) <= {float(word) for word in drafted.fields.get("positive", ())}:
            continue
        found = f"{quoted(column.header)} has {' and '.join(f'{code:g}' for code in codes)}"
        if drafted in outcomes or not set(codes) <= _SMALL_CODES:
            refused[found] = column, np.isin(column.values, codes)
        else:
            drafted.notes.append(
                f"{found}, far from its other values. If that stands for unknown, clear those cells."
            )
    for column, rows in refused.values():
        raise column.error(
            rows,
            f"{', '.join(refused)}, far from the other values. If that stands for unknown, clear those "
            "cells; if it is a true value, name the column with --keep.",
        )


def _far_codes(column: Column) -> list[float]:
    """Those further from the other numbers than these are from one another."""
    numbers = column.numbers
    coded = np.isin(numbers, list(_CODES | _SMALL_CODES))
    if np.count_nonzero(~coded) < 2:
        return []
    low, high = numbers[~coded][[0, -1]]
    # Below a measure that is never negative, any negative code is far.
    floor = 0 if low >= 0 and len(numbers) > 10 else 2 * low - high
    return [code for code in numbers[coded].tolist() if not floor <= code <= 2 * high - low]
