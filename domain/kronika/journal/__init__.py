"""The campaign file: storing operations, replaying them, and taking them back."""
