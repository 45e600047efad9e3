"""Monastyr fencing: the training fight."""
