"""Sentences for the events whose topics begin with `kingdom`."""
