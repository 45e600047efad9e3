"""Making, changing and showing characters, which takes both fighting rule sets."""
