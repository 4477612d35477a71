from tui_salvage.ui.input import Clock


class HandClock(Clock):
    """Stands still until a test moves it."""

    def __init__(self):
        self.time, self.timers = 0.0, {}

    def now(self):
        return self.time

    def call_later(self, delay, callback):
        self.timers[timer := object()] = (self.time + delay, callback)
        return lambda: self.timers.pop(timer, None)

    def advance(self, seconds):
        self.time += seconds
        for timer, (due, callback) in list(self.timers.items()):
            if due <= self.time:
                del self.timers[timer]
                callback()
