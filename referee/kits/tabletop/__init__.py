"""What tabletop campaigns share: characters and their sheets, commands in posts, dice, rounds and sessions."""
