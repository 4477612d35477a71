"""A match's choices: where the cursor rests, and what is not worth asking."""
