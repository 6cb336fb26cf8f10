from pathlib import Path

from recipes.experiment.command import recipe

recipe(Path(__file__).with_name("config.toml"))()
