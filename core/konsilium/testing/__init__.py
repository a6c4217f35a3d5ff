"""The conformance suite. Each check raises ConformanceError, an AssertionError, naming every broken rule.

It needs no test framework, and a part need not be installed to be checked.
"""

from konsilium.testing.fitted import check_encoder, check_solver
from konsilium.testing.knowledge import check_knowledge_base
from konsilium.testing.readers import check_advisor, check_evaluator
from konsilium.testing.rules import ConformanceError

__all__ = [
    "ConformanceError",
    "check_advisor",
    "check_encoder",
    "check_evaluator",
    "check_knowledge_base",
    "check_solver",
]
