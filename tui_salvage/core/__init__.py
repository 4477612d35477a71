"""What the three rule sets share: a step, its luck, its audit and their errors. No I/O."""
