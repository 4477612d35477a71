from tests.boarding.decks import CATALOGUE
from tui_salvage.ai.boarding.simulation import autoplayed
from tui_salvage.boarding.rules import Step, decide, new_job
from tui_salvage.core.chance import game_dice


def start(seed):
    return new_job(CATALOGUE, seed)


def played(seed):
    return list(autoplayed(start(seed), seed))


class Job:
    """A job in play that is not saved, for a plan to look at."""

    def __init__(self, state, seed=0):
        self.steps, self.seed = [Step(None, (), state)], seed

    @property
    def state(self):
        return self.steps[-1].state


def follow(job, plan):
    """Play a plan out, and return why it stopped, if it says."""
    for planned in plan(job):
        if isinstance(planned, str):
            return planned
        job.steps.append(decide(job.state, planned, game_dice(job.seed, len(job.steps))))
        assert len(job.steps) < 500, "the plan never stopped"
    return None
