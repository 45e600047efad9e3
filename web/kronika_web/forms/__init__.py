"""Forms: what they send, and what became of them."""
