"""Armies: what they are made of, how they are raised and kept, and what befalls them."""
