"""Playing a boarding job: squad travel, the autoplay, and series of jobs."""
