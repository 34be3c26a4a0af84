"""Takes in what the players wrote: posts, PMs, pastes and forms."""
