"""The campaign: debt, damage and repair between contracts. Pure rules, in the same shape as the match's.

`rules.set_up` starts one and `rules.decide` plays one action. A contract is a match or a boarding job:
`contracts` gives it its starting values, and `rules.decide` settles it from its steps.
"""
