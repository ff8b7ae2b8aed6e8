//! Brushes, selections, undo and the timeline.
