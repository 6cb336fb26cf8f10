"""Small corpora that the tests share."""

import random

from hypothesis import settings

from giati.model.settings import KINDS, Settings

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)

SETTINGS = {
    f"{form} {kind}": Settings(kind=kind, plain=form == "plain")
    for form in ("plain", "full")
    for kind in KINDS
}

HOTEL = [
    ("La casa es roja.", "The house is red."),
    ("La casa es grande.", "The house is big."),
    ("La puerta es roja.", "The door is red."),
    ("La puerta es grande.", "The door is big."),
    ("¿Es grande la casa?", "Is the house big?"),
    ("Quiero la llave, por favor.", "I want the key, please."),
    ("Quiero la habitación 12.", "I want room 12."),
    ("Quiero la habitación 305, por favor.", "I want room 305, please."),
    ("La llave es de Miren.", "The key belongs to Miren."),
    ("La casa es de Jon.", "The house belongs to Jon."),
    ("Quiero la casa roja.", "I want the red house."),
    ("Quiero la puerta grande.", "I want the big door."),
]


def random_pairs(seed, size=30):
    """Noisy word-for-word pairs, with swaps, drops and insertions."""
    rng = random.Random(seed)
    pairs = []
    for _ in range(size):
        source = rng.choices("abcde", k=rng.randint(1, 5))
        target = [word * rng.choice([2, 2, 3]) for word in source if rng.random() < 0.9]
        target += ["zz"] * (not target or rng.random() < 0.2)
        if len(target) > 1 and rng.random() < 0.3:
            target[:2] = target[1::-1]
        pairs.append((" ".join(source), " ".join(target)))
    return pairs
