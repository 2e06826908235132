"""Settings, all read from the environment. docs/configuration.md lists the variables."""

from rouge_noir.settings.accounts import *  # noqa: F403
from rouge_noir.settings.languages import *  # noqa: F403
from rouge_noir.settings.limits import *  # noqa: F403
from rouge_noir.settings.logs import *  # noqa: F403
from rouge_noir.settings.security import *  # noqa: F403
from rouge_noir.settings.site import *  # noqa: F403
from rouge_noir.settings.storage import *  # noqa: F403
