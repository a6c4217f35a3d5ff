"""The built-in advisors."""
