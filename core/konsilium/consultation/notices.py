"""Warnings that a patient is unlike those whom the model learnt from."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from konsilium.blocks import Note
from konsilium.consultation.case import Case
from konsilium.knowledge.answers import show_answer
from konsilium.language import Language

if TYPE_CHECKING:
    from konsilium.consultation.model import Model


def notices(model: Model, case: Case, say: Language) -> list[Note]:
    return [Note(text=text, tone="caution") for text in _texts(model, case, say)]


def _texts(model: Model, case: Case, say: Language) -> Iterator[str]:
    cohort = model.summary.cohort
    if cohort is None:
        return
    for question, summary, value in zip(model.knowledge.questions, cohort.questions, case.row, strict=True):
        answer = case.answers.get(question.id)
        if answer is None or question.advice_only:
            continue
        if not (summary.seen[0] <= value <= summary.seen[1] if summary.seen else value in summary.levels):
            given = f"{say(question.label)} — {show_answer(question, answer, say)}"
            span = f" ({summary.seen[0]:.6g}–{summary.seen[1]:.6g})" if summary.seen else ""
            yield say(
                f"{given}: outside the training cohort{span}. The model has not seen such patients.",
                ru=f"{given}: вне обучающей выборки{span}. Модель не встречала таких пациентов.",
            )
    if model.copula.distance(case.row) > cohort.unusual_distance:
        yield say(
            "Together, these answers are unlike almost all of the training cohort. Trust the result less.",
            ru="Такого сочетания ответов почти не было в обучающей выборке. Доверяйте результату меньше.",
        )
