"""Konsilium: from a table of past patients to a consultation and one ONNX file.

The public names, for programs and plugins alike, are listed in `__init__.pyi` and imported on first use.
"""

import os

import lazy_loader

# onnxruntime's wheels report usage unless this is set before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
