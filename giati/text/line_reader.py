"""From a line of source text to a model's tokens."""

from functools import lru_cache

from giati.text.casing import Shape, shape_of
from giati.text.guessing.guesser import Guesser
from giati.text.tokens import GLUE, detokenise, is_joiner, is_unspaced, split_words
from giati.text.vocabulary import NAME, NUMBER, Guess, Role, SourceToken, SourceVocabulary

_REMEMBERED_WORDS, _REMEMBERED_RIVALS = 200_000, 10_000
_TERMINAL, _MARK = int(Role.TERMINAL), int(Role.MARK)


class LineReader:
    """Without a `guesser`, every unknown word is carried over."""

    def __init__(self, vocabulary: SourceVocabulary, guesser: Guesser | None = None) -> None:
        self.vocabulary, self._guesser = vocabulary, guesser
        # Words within a sentence, and words that open one, where a capital need not mean a name.
        self._remembered: tuple[dict[str, list[SourceToken]], ...] = {}, {}
        self._look_up = lru_cache(_REMEMBERED_WORDS)(vocabulary.look_up)
        self.rivals = lru_cache(_REMEMBERED_RIVALS)(self._rivals)

    def read(self, line: str) -> list[SourceToken]:
        tokens: list[SourceToken] = []
        opens = True
        for word in split_words(line):
            remembered = self._remembered[opens]
            if (found := remembered.get(word)) is None:
                if len(remembered) > _REMEMBERED_WORDS:
                    remembered.clear()
                found = remembered[word] = self._read_word(word, opens)
            if (
                found[0].is_unknown
                and tokens
                and (short := self._contraction(tokens[-1], found[0]))
            ):
                tokens[-1:] = [short, *found[1:]]
            else:
                tokens += found
            if role := found[-1].role:
                opens = bool(role & _TERMINAL or (opens and role & _MARK))
            else:
                opens = False
        return tokens

    def _read_word(self, word: str, opens: bool) -> list[SourceToken]:
        if word.isalpha() and not (whole := self._look_up(word)).is_unknown:
            return [whole]
        tokens: list[SourceToken] = []
        for token in map(self._look_up, self.vocabulary.split(word)):
            if not token.is_unknown:
                tokens.append(token)
                continue
            # What is strange within one word, such as `Saint-Étienne`, travels as one piece.
            start = len(tokens) - bool(tokens and is_joiner(tokens[-1].spelling))
            if start and _fuses(tokens[start - 1]):
                fused = _fuse([each.spelling for each in (*tokens[start - 1 :], token)])
                tokens[start - 1 :] = [self.vocabulary.token(NAME, fused, is_unknown=True)]
            else:
                tokens += self._guess(token, token.shape != Shape.LOWER and not opens) or [token]
        return tokens

    def _guess(self, token: SourceToken, may_be_name: bool) -> list[SourceToken]:
        words = self._guesser.guess(token.spelling, may_be_name) if self._guesser else []
        return self._standing_for(token.spelling, words)

    def _rivals(self, token: SourceToken) -> list[tuple[SourceToken, float]]:
        """What else a guessed word may be, and at what cost."""
        if not (self._guesser and token.guess) or token.guess.read_as != token.spelling:
            return []
        word = token.guess.word
        return [
            (rival, cost)
            for known, cost in self._guesser.rivals(word, token.spelling).items()
            for rival in self._standing_for(word, [known])
            if rival.role == Role.GUESSED
        ]

    def _contraction(self, first: SourceToken, second: SourceToken) -> SourceToken | None:
        short = self._guesser and self._guesser.contract(first.spelling, second.spelling)
        return (
            self._standing_for(f"{first.spelling} {second.spelling}", [short])[0] if short else None
        )

    def _standing_for(self, unknown: str, words: list[str]) -> list[SourceToken]:
        guess = Guess(unknown, detokenise(words))
        return [
            token._replace(
                role=token.role | Role.GUESSED,
                shape=Shape.LOWER if place else shape_of(unknown),
                guess=guess,
            )
            for place, token in enumerate(map(self._look_up, words))
        ]


def _fuses(before: SourceToken) -> bool:
    """Whether an unknown piece becomes one with the piece before it."""
    is_free = before.role & (Role.MARK | Role.PAIRED) or is_unspaced(before.spelling)
    return before.symbol in (NAME, NUMBER) and not is_free and before.spelling[-1] != ">"


def _fuse(tokens: list[str]) -> str:
    """Neighbouring tokens as one, which keeps their outer glue."""
    return GLUE * (tokens[0][0] == GLUE) + detokenise(tokens) + GLUE * (tokens[-1][-1] == GLUE)
