"""The screens of a boarding job."""
