"""The end of a kingdom turn, and the digest that opens the next."""
