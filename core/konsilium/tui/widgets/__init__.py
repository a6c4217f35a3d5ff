"""One module a region of the screen."""
