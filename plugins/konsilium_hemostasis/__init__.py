"""The hemostasis module."""
