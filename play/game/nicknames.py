"""Generated names, which are easy to say aloud and safe in a classroom."""

from random import Random

_ADJECTIVES = (
    "Amber Azure Bold Brave Bright Calm Clever Coral Eager Fair Gentle Golden Happy Indigo Jade "
    "Keen Kind Lively Lofty Lucky Merry Misty Nimble Noble Patient Quick Quiet Silver Steady "
    "Sunny Swift Teal Tidy Violet Wise Witty"
)
_BIRDS = (
    "Avocet Condor Crane Curlew Dove Eagle Egret Falcon Finch Gull Hawk Heron Ibis Jay Kestrel "
    "Kite Lark Linnet Magpie Merlin Oriole Osprey Owl Pelican Petrel Plover Puffin Raven Robin "
    "Sparrow Starling Stork Swan Tern Toucan Wren"
)
# Without a number, nearly every class of 100 would have two guests of one name. The numbers that
# are left out are hate symbols or playground jokes.
_NUMBERS = sorted(set(range(10, 100)) - {14, 18, 28, 67, 69, 88})
_CHANCE = Random()


def nickname(chance: Random = _CHANCE) -> str:
    return f"{chance.choice(_ADJECTIVES.split())} {chance.choice(_BIRDS.split())} {number(chance)}"


def number(chance: Random = _CHANCE) -> int:
    return chance.choice(_NUMBERS)
