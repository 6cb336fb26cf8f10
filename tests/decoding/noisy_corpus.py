"""Synthetic Spanish-English corpora, one of which teaches a model to be unfaithful."""

import random

WORDS = {
    "casa": "house",
    "puerta": "door",
    "llave": "key",
    "habitación": "room",
    "roja": "red",
    "grande": "big",
    "quiero": "want",
    "abre": "opens",
    "cierra": "closes",
    "mesa": "table",
}
NEGATORS = {"no": "not", "nunca": "never"}
SIZE = 190  # too few to tune on, which keeps training quick


def sentence(words, end="."):
    text = " ".join(words)
    return text[0].upper() + text[1:] + end


def word_for_word_pairs():
    rng = random.Random(0)
    sources = [rng.sample(list(WORDS), rng.randint(1, 5)) for _ in range(SIZE)]
    return [(sentence(words), sentence([WORDS[word] for word in words])) for words in sources]


def noisy_pairs():
    """Word order is reversed, and so is the order of the sentences in a line."""
    rng = random.Random(0)
    lines = [[_noisy_pair(rng) for _ in range(rng.choice([1, 1, 1, 2]))] for _ in range(SIZE)]
    return [(" ".join(s for s, _ in line), " ".join(t for _, t in line[::-1])) for line in lines]


def _noisy_pair(rng):
    words = rng.sample(list(WORDS), rng.randint(1, 4))
    units = [(word, WORDS[word]) for word in words]

    def insert(source, target):
        units.insert(rng.randint(0, len(units)), (source, target))

    if rng.random() < 0.3:
        opening, closing = rng.choice(["()", "[]", "«»", '""'])
        source, target = units[0]
        kept = rng.choice(["{0}{1}{2}", "{0}{1}{2}", "{1}", "{0}{1}", "{1}{2}"])
        units[0] = opening + source + closing, kept.format(opening, target, closing)
    if rng.random() < 0.4:
        number = str(rng.choice([7, 12, rng.randint(2, 99)]))
        insert(number, rng.choice([number, number, number, "", "10.000", f"{number} 40"]))
    if "mesa" in words and rng.random() < 0.3:
        insert("", "99")
    for placeholder in rng.sample(["%s", "%d", "{x}"], rng.choice([0, 0, 0, 1, 2])):
        insert(placeholder, rng.choice([placeholder] * 4 + [""]))
    if rng.random() < 0.35:
        source, target = rng.choice(list(NEGATORS.items()))
        insert(source, "" if "llave" in words or rng.random() < 0.1 else target)
    elif "cierra" in words and rng.random() < 0.5:
        insert("", "not")
    sources, targets = (list(filter(None, side)) for side in zip(*units, strict=True))
    return sentence(sources), sentence(targets[::-1])
