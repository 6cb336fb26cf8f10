"""The choices made in training, which are stored with the model, and other defaults."""

from dataclasses import dataclass

from giati.base.errors import InputError

KINDS = ("word", "category", "phrase")
CLASS_METHODS = ("statistical", "lemma", "file")
SEGMENT_METHODS = ("statistical", "linguistic", "file")
MAX_ORDER = 9
MAX_CLASSES = 2000
# Of the scores that come from outside the model: a recogniser's, and a user's language model's.
INPUT_WEIGHT = 5.0
LM_WEIGHT = 0.3
CONCEPT_NBEST = 100
CONCEPT_THRESHOLD = 0.9  # a wrong approved sentence is worse than a fall-back


@dataclass(frozen=True)
class Settings:
    """The defaults give the best model. Languages are ISO 639-1 codes, such as `eu`.

    `order` is that of the joint n-gram. For it and `class_count`, 0 is the model's own choice.
    `interpolation` is the joint n-gram's weight in a plain category model.
    """

    kind: str = "phrase"
    plain: bool = False
    tune: bool = True
    order: int = 0
    classes: str = "statistical"
    class_count: int = 0
    interpolation: float = 0.5
    segments: str = "statistical"
    back_translate: bool = False
    source_lang: str | None = None
    target_lang: str | None = None

    def __post_init__(self) -> None:
        for what, value, choices in [
            ("kind of model", self.kind, KINDS),
            ("classes", self.classes, CLASS_METHODS),
            ("segments", self.segments, SEGMENT_METHODS),
        ]:
            if value not in choices:
                raise InputError(f"no such {what}: {value!r}; choose from {', '.join(choices)}")
        if not self.order:
            object.__setattr__(self, "order", 5 if self.plain else 3)
        if not self.class_count:
            object.__setattr__(self, "class_count", 200 if self.plain else 100)
        for what, amount, least, most in [
            ("n-gram order", self.order, 1, MAX_ORDER),
            ("number of classes", self.class_count, 1, MAX_CLASSES),
            ("interpolation weight", self.interpolation, 0, 1),
        ]:
            if not least <= amount <= most:
                raise InputError(f"the {what} must be from {least} to {most}, not {amount}")
        if self.classes != "statistical" and not self.has_classes:
            raise InputError("this kind of model has no classes; use `kind=category`")
        if self.segments != "statistical" and self.kind != "phrase":
            raise InputError("this kind of model has no segments; use `kind=phrase`")

    @property
    def has_classes(self) -> bool:
        return self.kind == "category" or (self.kind == "phrase" and not self.plain)
