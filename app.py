"""Navigation and the sidebar that every page shares."""
