"""Views of a campaign's history: SQL, statistics, narration and reports."""
