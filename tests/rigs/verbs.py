"""Every verb that the core or a feature declares, for rigs that have no running bot to ask."""

import bot.club  # noqa: F401 (it imports every feature)
from bot.ui.buttons import ButtonVerb, KnownButtons

VERBS = {str(verb): verb for declared in ButtonVerb.__subclasses__() for verb in declared}
BUTTONS = KnownButtons(VERBS)
