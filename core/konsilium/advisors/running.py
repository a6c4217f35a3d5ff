"""Runs a knowledge base's advisors on one consultation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from konsilium.consultation.result import Consultation
from konsilium.language import Language

if TYPE_CHECKING:
    from konsilium.consultation.model import Model


def advise_on(model: Model, consultation: Consultation, say: Language) -> Consultation:
    advisors = [model.parts.advisor(index) for index in range(len(model.knowledge.advisors))]
    advice = [section for advisor in advisors for section in advisor.advise(model, consultation, say)]
    return consultation.model_copy(update={"advice": [*consultation.advice, *advice]})
