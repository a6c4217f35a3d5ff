"""Tables of patients, as people really save them."""
