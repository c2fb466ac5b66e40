"""One colour per meaning, from Okabe and Ito's colour-blind-safe set, legible in both themes."""

TRAIN = "#2B8FD0"
VALIDATION = "#E69F00"
TEST = "#009E73"
MODEL = "#D55E00"
"""The fitted line or curve."""
GUESS = "#CC79A7"
"""What the user drew."""
NEUTRAL = "#8A94A3"
"""Reference lines, the true curve, and whatever is faded."""

SERIES = ("#D55E00", "#8E6BD8", "#CC79A7", "#17A5B8", "#A68A1E", "#7A9A3A", "#A5694F", "#5F7FE8")
"""For terms, racers and kept models. None is a colour that stands for a set of rows."""


def series_colour(index: int) -> str:
    return SERIES[index % len(SERIES)]


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity})"
