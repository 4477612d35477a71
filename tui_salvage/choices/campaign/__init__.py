"""The pages of a turnaround: what each shows and offers. The screens and plain mode both present these."""
