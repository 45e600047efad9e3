"""Marching: orders, the simultaneous moves at a turn's end, and exploration."""
