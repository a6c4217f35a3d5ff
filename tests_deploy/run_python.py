"""Runs solvers in one runtime, without Konsilium: `run_python.py RUNTIME FOLDER`.

For each NAME.onnx it reads the batches of NAME.job, and writes NAME.RUNTIME: their outputs, or an error.
"""

import json
import os
import sys
from pathlib import Path

import numpy as np


def onnxruntime(file, names):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    session = onnxruntime.InferenceSession(file)
    return lambda answers: session.run(names, {"answers": answers})


def opencv5(file, names, major="5"):
    import cv2

    assert cv2.__version__.startswith(f"{major}."), cv2.__version__
    net = cv2.dnn.readNetFromONNX(file)

    def run(answers):
        net.setInput(answers, "answers")
        return net.forward(names)

    return run


def opencv4(file, names):
    sys.path.insert(0, str(Path(sys.prefix, "opencv4")))
    return opencv5(file, names, "4")


def tract(file, names):
    import tract

    runnable = tract.onnx().load(file).into_model().into_runnable()
    return lambda answers: [tensor.to_numpy() for tensor in runnable.run([answers])]


def openvino(file, names):
    sys.modules["openvino_telemetry"] = None  # It would report usage.
    import openvino

    compiled = openvino.Core().compile_model(file, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})

    def run(answers):
        results = compiled({"answers": answers})
        return [results[name] for name in names]

    return run


if __name__ == "__main__":
    runtime, folder = sys.argv[1:]
    for file in sorted(Path(folder).glob("*.onnx")):
        job = json.loads(file.with_suffix(".job").read_text())
        try:
            run = globals()[runtime](str(file), job["outputs"])
            result = [[one.tolist() for one in run(np.array(rows, np.float32))] for rows in job["batches"]]
        except Exception as error:
            result = repr(error)
        file.with_suffix(f".{runtime}").write_text(json.dumps(result))
