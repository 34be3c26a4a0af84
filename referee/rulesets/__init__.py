"""The games that ship with referee. Each is found through the `referee.rulesets` entry point."""
