"""The console: pages for GMs, players and everyone. It reads forms and shows views, and no rule lives here."""
