"""Standings for people: a page, a spreadsheet and the terminal."""
