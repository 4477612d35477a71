"""The save of a boarding job."""
