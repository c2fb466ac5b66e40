"""The interfaces: figures, live charts, widgets, the report and the command line."""
