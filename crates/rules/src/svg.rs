//! A position as an SVG picture.
