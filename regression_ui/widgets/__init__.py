"""Controls and messages that several pages share."""
