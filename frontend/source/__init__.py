"""Finding and parsing the source of a function."""
