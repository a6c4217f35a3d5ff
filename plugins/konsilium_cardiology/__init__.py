"""The cardiology module."""
