"""From a model and the answers so far to a result and the next question."""
