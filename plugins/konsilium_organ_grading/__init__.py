"""The organ grading module."""
