"""The same work, done the ordinary way."""
