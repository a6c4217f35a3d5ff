"""knowledge.yaml: its schema, its reader, its expression language and its answers."""
