"""The end of a kingdom turn, and what it will ask of each kingdom."""
