"""Taking a solver elsewhere."""
