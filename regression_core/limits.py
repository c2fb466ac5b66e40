"""The stated limits. Input past one is refused before time or memory is spent on it."""

MAX_FILE_BYTES = 500 * 2**20
MAX_TERMS = 2_000
MAX_DEGREE = 20
MAX_FOLDS = 2_000
# Squares of values, and sums of those, must stay well inside the range of a float.
MAX_MAGNITUDE = 1e100
