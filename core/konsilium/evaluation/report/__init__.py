"""The validation as one self-contained HTML page."""
