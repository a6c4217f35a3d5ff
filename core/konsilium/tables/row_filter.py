"""`cohort.filter`, which may name any column of the table, not only questions and outcomes."""

import ast
from collections.abc import Mapping

import numpy as np

from konsilium.arrays import Floats
from konsilium.errors import ExpressionError, KnowledgeError, TableError
from konsilium.knowledge.answers import NO_WORDS, YES_WORDS
from konsilium.knowledge.expressions import names_in
from konsilium.knowledge.logic import evaluate
from konsilium.knowledge.schema import KnowledgeBase, Option, Variable
from konsilium.tables.coding import distinct, not_a_number
from konsilium.tables.numbers import read_numbers
from konsilium.tables.table import Table
from konsilium.tables.words import UNKNOWN_WORDS, canonical, fold


class RowFilter:
    def __init__(self, knowledge: KnowledgeBase, source: str) -> None:
        self.knowledge = knowledge
        self.source = source
        try:
            self.others = sorted(names_in(source) - set(knowledge.variables))
        except ExpressionError as cause:
            raise self._error(cause) from cause
        self._words: dict[str, list[str]] = {name: [] for name in self.others}
        for node in ast.walk(ast.parse(source.replace("\n", " ").strip(), mode="eval")):
            if isinstance(node, ast.Compare):
                constants = [one.value for one in ast.walk(node) if isinstance(one, ast.Constant)]
                for side in (node.left, *node.comparators):
                    if isinstance(side, ast.Name) and side.id in self._words:
                        self._words[side.id] += [word for word in constants if isinstance(word, str)]
        self._words = {name: list(dict.fromkeys(words)) for name, words in self._words.items()}

    def read(self, table: Table) -> Floats:
        """[rows, others]: the columns that only the filter names."""
        values = np.empty((len(table), len(self.others)))
        for index, name in enumerate(self.others):
            position = table.require(name, "for `cohort.filter`")
            read = self._text if self._words[name] else self._number
            values[:, index] = read(table, position, name)
        return values

    def holds(self, columns: Mapping[str, Floats], others: Floats) -> Floats:
        """[rows]: 0 where it does not hold, NaN where that is unknown."""
        names: dict[str, Variable | None] = dict(self.knowledge.variables)
        for name, words in self._words.items():
            options = [Option.model_construct(id=word) for word in words]
            names[name] = Variable.model_construct(id=name, type="choice", options=options) if words else None
        try:
            return evaluate(self.source, names, {**columns, **dict(zip(self.others, others.T, strict=True))})
        except ExpressionError as cause:
            raise self._error(cause) from cause

    def _text(self, table: Table, position: int, name: str) -> Floats:
        """The index of the word that the filter compares with; -1 for any other."""
        known = dict.fromkeys(UNKNOWN_WORDS, np.nan)
        known |= {canonical(fold(word)): index for index, word in enumerate(self._words[name])}
        words, codes = distinct(table.text(position))
        return np.array([known.get(canonical(fold(word)), -1) for word in words], float)[codes]

    def _number(self, table: Table, position: int, name: str) -> Floats:
        cells = table.text(position)
        numbers = read_numbers(cells, semicolons=table.semicolons)
        for row in np.flatnonzero(numbers.unread | numbers.doubtful).tolist():
            if (word := fold(cells[row])) not in YES_WORDS and word not in NO_WORDS:
                raise TableError(f"{table.name}, {table.place(row, position)}: {not_a_number(cells[row])}")
            numbers.values[row] = word in YES_WORDS
        return numbers.values

    def _error(self, cause: ExpressionError) -> KnowledgeError:
        return KnowledgeError(f"{self.knowledge.id}, `cohort.filter`: {cause}")
