"""Letters: drafting them from outcomes, queueing, sending and taking them back."""
