"""The hex map: labels, terrain, what stands on each hex, and routes."""
