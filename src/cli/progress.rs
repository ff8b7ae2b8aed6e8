//! Progress bars and Ctrl+C.
