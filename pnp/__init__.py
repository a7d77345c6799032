"""Print-and-play games from a manifest."""
