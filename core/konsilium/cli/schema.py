"""`konsilium schema`."""

from konsilium.cli.output import print_json


def command() -> None:
    """Print the JSON Schema of knowledge.yaml, for completion in editors."""
    from konsilium.deploy.json_schema import knowledge_schema

    print_json(knowledge_schema())
