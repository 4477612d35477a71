"""The orders, plans and Expenses on offer in a boarding job."""
