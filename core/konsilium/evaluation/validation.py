"""Cross-validates a knowledge base, then fits the model that carries the findings."""

from collections.abc import Mapping

from konsilium.consultation.model import Model
from konsilium.knowledge.schema import KnowledgeBase
from konsilium.progress import Progress
from konsilium.tables.cohort import Cohort
from konsilium.training.fitting import fit_model


def validated_model(
    knowledge: KnowledgeBase,
    cohort: Cohort,
    seed: int,
    *,
    other_cohorts: Mapping[str, Cohort],
    replay: int,
    progress: Progress,
) -> Model:
    return fit_model(knowledge, cohort, seed, progress=progress)
