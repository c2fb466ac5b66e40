"""Questions about the data and about a fit, whose answers the pages draw and explain."""
