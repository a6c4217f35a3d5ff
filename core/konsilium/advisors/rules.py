"""The `rules` advisor: when this holds of the answers and results, say this."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

import numpy as np
from pydantic import Field

from konsilium.blocks import Note, Section
from konsilium.consultation.assessment import Possibilities, possibilities
from konsilium.consultation.case import Case, build_case
from konsilium.errors import ExpressionError
from konsilium.interfaces import Advisor
from konsilium.knowledge.expressions import parse
from konsilium.knowledge.logic import evaluate
from konsilium.knowledge.schema import KnowledgeBase
from konsilium.language import Language, Text
from konsilium.parts import OptionError
from konsilium.records import Record

if TYPE_CHECKING:
    from konsilium.consultation.model import Model
    from konsilium.consultation.result import Consultation


class Rule(Record):
    when: str = Field(description="A condition on the answers and the outcomes' values.")
    say: Text
    source: Text | None = None
    red_flag: bool = Field(False, description="Shown among the notices as soon as it holds.")


class RulesAdvisor(Advisor):
    """Says what the knowledge base's author wrote for such answers and results."""

    kind: ClassVar[str] = "rules"
    rules: list[Rule] = Field(min_length=1)

    def check(self, knowledge: KnowledgeBase) -> None:
        for index, rule in enumerate(self.rules):
            try:
                parse(rule.when, knowledge.variables)
            except ExpressionError as error:
                raise OptionError(("rules", index, "when"), str(error)) from error

    def advise(self, model: Model, consultation: Consultation, say: Language) -> list[Section]:
        case = build_case(model, consultation.answers)
        possible = None if model.summary.cohort else possibilities(model, case.row)
        notes = self.notes(model, case, possible, say, red_flags=False)
        return [Section(id="rules", title=say("Advice", ru="Рекомендации"), blocks=[*notes])] if notes else []

    def notes(
        self, model: Model, case: Case, possible: Possibilities | None, say: Language, *, red_flags: bool
    ) -> list[Note]:
        """The red flags that hold, or the other rules that do."""
        columns = case.columns(model.knowledge)
        open_scores = {} if possible is None or model.summary.cohort else _open_scores(case, possible)

        def holds(rule: Rule) -> bool:
            truth = evaluate(rule.when, model.knowledge.variables, columns)
            if np.isnan(truth) and open_scores:
                # A score that lacks an item may already be past a cut-off, whatever that item is.
                truth = evaluate(rule.when, model.knowledge.variables, {**columns, **open_scores})
            return bool((np.abs(truth) > 0).all())

        return [
            Note(
                text=say(rule.say), tone="red_flag" if red_flags else "plain", source=say(rule.source) or None
            )
            for rule in self.rules
            if rule.red_flag == red_flags and holds(rule)
        ]


def _open_scores(case: Case, possible: Possibilities) -> dict[str, np.ndarray]:
    """All the values that each incomplete score can still take, in step with one another."""
    scores = {
        name: values[:, 0]
        for name, values in possible.outcomes.items()
        if np.isnan(case.outcomes[name][0]) and not np.isnan(values).all()
    }
    defined = ~np.isnan(list(scores.values())).all(axis=0)
    return {name: values[defined] for name, values in scores.items()}
