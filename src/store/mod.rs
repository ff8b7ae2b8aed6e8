//! What the game keeps between runs, and links.
