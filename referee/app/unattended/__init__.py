"""What the service does to a game. Each function that takes a `Game` and changes it is one commit."""
