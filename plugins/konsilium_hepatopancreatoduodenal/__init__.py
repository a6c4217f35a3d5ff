"""The hepatopancreatoduodenal module."""
