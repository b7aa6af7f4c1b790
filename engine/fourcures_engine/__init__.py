"""The rules of the game: pure, with no I/O. Importing it installs the content that it ships."""

from . import messages
from .content.base.contents import BASE_GAME
from .content.in_the_lab.contents import IN_THE_LAB
from .content.on_the_brink.contents import ON_THE_BRINK
from .rules.installed import install

install(BASE_GAME, ON_THE_BRINK, IN_THE_LAB)
messages.include(__file__, "messages/game", "core/*/messages", "content/*/messages")
