"""What is to be played: the options, the teams, and each game's deal and seats."""
