"""Standings for people: a page, a spreadsheet and the terminal."""

from fourcures_engine import messages

messages.include(__file__, "messages")
