"""What is in the boxes: roles, event cards and challenges, a folder for each set."""
