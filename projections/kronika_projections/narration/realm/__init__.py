"""Sentences for the realm, in a module for each of its areas."""
