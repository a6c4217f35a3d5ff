"""The shipped knowledge bases, as data: `<module>/<id>/knowledge.yaml` and its solver."""

from pathlib import Path


def folders(module: str) -> list[Path]:
    """The knowledge-base folders of one disease module."""
    return sorted(file.parent for file in (Path(__file__).parent / module).glob("*/knowledge.yaml"))
