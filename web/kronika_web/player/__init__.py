"""The player's page: one offline file, or the same page under his link."""
