"""Incidents: the kingdom game's events, such as a plague or a good harvest."""
