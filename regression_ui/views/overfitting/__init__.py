"""The sections of the overfitting page."""
