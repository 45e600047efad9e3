"""What a change to the past comes to: for a dispute, for its preview, and for each player."""
