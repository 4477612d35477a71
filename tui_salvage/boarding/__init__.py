"""The boarding job: a crew of four on foot in a wreck. Pure rules, in the same shape as the match's.

`rules.set_up` lays out a job and `rules.decide` plays one action. While `state.ready` is empty, the only
thing to do is `Proceed`. `orders.options` lists what a member can do, with exact odds.
"""
