"""Speed and accuracy beside the best peer, measured in the same run. Start with `make bench`."""
