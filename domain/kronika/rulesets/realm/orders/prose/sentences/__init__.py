"""From terms to clauses: which of them are meant, and which go together."""
