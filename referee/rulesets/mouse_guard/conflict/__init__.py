"""Conflicts (M16 to M24): teams, disposition, secret scripts, and their resolution action by action."""
