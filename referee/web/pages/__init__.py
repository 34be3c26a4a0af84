"""The pages that every game has, whatever its ruleset. A file here is found by itself, and has its `routes`."""
