"""Tasks from the Competitive Companion browser extension."""
