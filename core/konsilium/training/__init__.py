"""From a cohort to a solver file."""
