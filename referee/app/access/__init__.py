"""Who may open what in the console."""
