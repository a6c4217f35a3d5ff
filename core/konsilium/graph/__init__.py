"""Writing ONNX graphs within the portable operator set."""
