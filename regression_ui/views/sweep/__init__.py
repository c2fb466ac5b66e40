"""What the overfitting and regularization-path pages share: scrubbing through a sweep."""
