"""Ties a game to a forum: the forums that may be contacted, the checks, and who is to be sent orders."""
