"""What makes a site its operator’s own, and what it shows to search engines."""
