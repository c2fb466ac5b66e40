"""The sections of the regularization-path page."""
