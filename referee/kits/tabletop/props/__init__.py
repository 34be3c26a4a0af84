"""What any campaign can put on the table: random tables, decks, progress clocks and macros."""
