"""The colorectal module."""
