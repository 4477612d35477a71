"""The save of a campaign."""
