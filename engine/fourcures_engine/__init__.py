"""The rules of the game: pure, with no I/O. Importing it installs the content that it ships."""

from .content.base.contents import BASE_GAME
from .rules.installed import install

install(BASE_GAME)
