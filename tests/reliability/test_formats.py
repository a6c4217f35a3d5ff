"""Files stored with format 1, from simulated patients. Every later version must open them as they are."""

from pathlib import Path

import numpy as np
import onnxruntime
import pytest

import konsilium

FOLDER = Path(__file__).parents[1] / "formats" / "knowledge-1"


@pytest.mark.parametrize("reference", [FOLDER, FOLDER / "solver.onnx"], ids=["folder", "file"])
def test_format_1_opens_whole(reference):
    result = konsilium.load(reference).consult({"age": 70, "smoker": True, "pain": "sharp"}, language="ru")
    row = np.array([[70, 1, np.nan, np.nan, 2, np.nan]], np.float32)
    died, grade, stay = onnxruntime.InferenceSession(FOLDER / "solver.onnx").run(None, {"answers": row})
    assert result.model.title == "Учебная клиника"
    assert result.outcomes["died"].value == pytest.approx(died.item(), abs=1e-6)
    assert list(result.outcomes["grade"].value.values()) == pytest.approx(grade[0], abs=1e-6)
    assert result.outcomes["stay"].low < stay.item() < result.outcomes["stay"].high
    assert result.next_question == "cholesterol"
    findings = konsilium.evaluate(reference).outcomes["died"]
    assert findings.rows == 600
    assert findings.figures["auroc"] == result.outcomes["died"].validation["auroc"]
