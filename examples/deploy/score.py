"""Scores one patient with onnxruntime alone: `python score.py MODEL.onnx ANSWERS.json`.

ANSWERS.json maps question ids to a number, true or false, an option's id, or null.
"""

import json
import os
import sys
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime


def encode(question, answer):
    if answer is None:
        return np.nan
    options = [option["id"] for option in question["options"]]
    if question["type"] == "choice" and answer in options:
        return options.index(answer)
    if question["type"] == "yes_no" and type(answer) is bool:
        return float(answer)
    if question["type"] == "number" and type(answer) in (int, float):
        low, high = question["range"]
        if low <= answer <= high:
            return answer
    allowed = options or question["range"] or [True, False]
    raise ValueError(f"{question['id']}: {json.dumps(answer)} is not within {json.dumps(allowed)}")


def decode(outcome, values):
    if np.isnan(values).any():
        return None  # No result, which is not a low risk.
    if outcome["type"] == "choice":
        return {option["id"]: float(value) for option, value in zip(outcome["options"], values, strict=True)}
    return float(values[0])


def score(session, answers):
    knowledge = json.loads(session.get_modelmeta().custom_metadata_map["konsilium"])
    questions, outcomes = knowledge["questions"], knowledge["outcomes"]
    if strangers := answers.keys() - {question["id"] for question in questions}:
        raise ValueError(f"there is no question {min(strangers)}")
    row = [encode(question, answers.get(question["id"])) for question in questions]
    outputs = session.run([outcome["id"] for outcome in outcomes], {"answers": np.float32([row])})
    return {one["id"]: decode(one, values[0]) for one, values in zip(outcomes, outputs, strict=True)}


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        given = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8-sig"))
        print(json.dumps(score(onnxruntime.InferenceSession(sys.argv[1]), given), indent=2))
    except (OSError, ValueError) as error:
        sys.exit(f"Error: {error}")
