"""The interactive prompt, and the completion that it shares with shells."""
