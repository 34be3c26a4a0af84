"""The one night resolver."""
