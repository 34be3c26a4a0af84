"""The pages that every game has, whatever its ruleset."""
