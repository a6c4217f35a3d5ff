"""Finds the row of column names, which may lie under a title or a row of group names."""

from collections import Counter
from collections.abc import Collection, Sequence

from konsilium.tables.words import NUMBER, header_key

SEARCHED_ROWS = 40

Row = Sequence[str | None]


def matches(row: Row, wanted: Collection[str]) -> int:
    """How many of the wanted headers the row has."""
    return len({header_key(cell) for cell in row if cell} & set(map(header_key, wanted)))


def header_row(rows: Sequence[Row], wanted: Collection[str]) -> int | None:
    """The first row with the most wanted headers and, after that, with the most names. None if all are blank.

    A name is a word that its column does not repeat further down, as it would an answer.
    """
    if rows and 0 < len(rows[0]) == max(map(len, rows)) == len(set(headers_of(rows[0])) & set(wanted)):
        return 0
    keys = set(map(header_key, wanted))
    below: Counter[tuple[int, str]] = Counter()
    scores = {}
    for index, row in reversed(list(enumerate(rows))):
        cells = [(position, cell) for position, cell in enumerate(headers_of(row)) if cell]
        words = [(position, cell) for position, cell in cells if not NUMBER.fullmatch(cell)]
        if cells:
            found = keys & {header_key(cell) for _, cell in (words or cells)} if keys else keys
            names = {cell for position, cell in words if not below[position, cell]}
            # A header that is repeated below, as in joined exports, is still the header.
            repeated = len(words) > 1 and len(found) > 0 and not names
            scores[index] = len(found), len(words if repeated else names), -index
        below.update(words)
    return max(scores, key=scores.__getitem__, default=None)


def headers_of(row: Row) -> list[str]:
    return [(cell or "").strip() for cell in row]
