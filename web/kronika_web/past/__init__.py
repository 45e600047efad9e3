"""What the pages of the past share: links, the editor of an entry, and the ways to amend it."""
