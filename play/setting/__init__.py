"""Players set puzzles of their own in the editor, share them, and offer them to the curators."""
