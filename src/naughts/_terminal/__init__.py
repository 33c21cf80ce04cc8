"""What the game and the commands show, with Rich, and how they read what is typed."""
