"""Prints 10,000 hands of Gin Rummy, each with its least deadwood by OpenSpiel."""

import random

import pyspiel  # type: ignore

HANDS = 10_000

if __name__ == "__main__":
    utils = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    rng = random.Random(1)
    for _ in range(HANDS):
        # Hands from a few ranks are full of melds that cross.
        ranks = rng.randint(3, 13)
        lowest = rng.randint(0, 13 - ranks)
        pool = [card for card in range(52) if lowest <= card % 13 < lowest + ranks]
        hand = rng.sample(pool, 10)
        print(utils.min_deadwood(hand), *hand)
