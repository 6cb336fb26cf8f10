from .comparison import Comparison as Comparison
from .comparison import compare as compare
from .comparison import compare_estimates as compare_estimates
from .comparison import compare_files as compare_files
from .config import Config as Config
from .config import load_config as load_config
from .estimation.estimator import Estimate as Estimate
from .estimation.estimator import Estimator as Estimator
from .estimation.estimator import Failure as Failure
from .presets import preset as preset
from .systems import CommandSystem as CommandSystem
from .systems import SystemFailure as SystemFailure
from .systems.http import HttpSystem as HttpSystem
from .systems.ours import GiatiSystem as GiatiSystem
from .systems.whisper import WhisperSystem as WhisperSystem

__version__: str
