"""What a roll is for, where a rule or a screen has to tell."""

from enum import StrEnum


class Purpose(StrEnum):
    """Saves hold these values, so they never change. `words.boarding.names.purpose_name` words them."""

    COUNTER = "counter"
    DAMAGE = "damage"
    DEATH_SAVE = "Death Save"
    FIND = "find"
    FIRE = "fire"
    GEAR = "gear"
    HEALING = "healing"
    INITIATIVE = "initiative"
    INJURY = "Injury"
    LOOT = "loot"
    OLD_SUIT = "old suit"
    ORDER = "order"
    SKILL = "skill"
    STAT = "stat"
    STRIKE = "strike"
    THROW = "throw"
