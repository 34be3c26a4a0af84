"""Chance that can be checked afterwards."""
