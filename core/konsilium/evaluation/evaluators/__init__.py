"""The evaluators that judge every knowledge base."""

from konsilium.evaluation.evaluators.calibration import CalibrationEvaluator
from konsilium.evaluation.evaluators.classes import ClassBandEvaluator, ClassesEvaluator
from konsilium.evaluation.evaluators.decisions import DecisionsEvaluator
from konsilium.evaluation.evaluators.discrimination import DiscriminationEvaluator
from konsilium.evaluation.evaluators.net_benefit import NetBenefitEvaluator
from konsilium.evaluation.evaluators.numeric_errors import NumericErrorsEvaluator
from konsilium.evaluation.evaluators.sample_size import SampleSizeEvaluator
from konsilium.interfaces import Evaluator

BUILT_IN: list[type[Evaluator]] = [
    DiscriminationEvaluator,
    ClassesEvaluator,
    ClassBandEvaluator,
    CalibrationEvaluator,
    DecisionsEvaluator,
    NetBenefitEvaluator,
    NumericErrorsEvaluator,
    SampleSizeEvaluator,
]
