"""Play over the internet: links, deadlines and notifications, which lie outside the log."""
