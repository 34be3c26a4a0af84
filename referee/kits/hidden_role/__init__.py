"""The kit for games of secret roles, day votes and night orders."""
