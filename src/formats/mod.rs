//! Text to pattern and back.
