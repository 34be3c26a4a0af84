"""A campaign's parts of the console."""
