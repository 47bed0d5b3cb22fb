//! Positions on the map, in whole pixels from its top left corner.

use crate::card::Card;

/// A box, and where it stands.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub card: Card,
    pub centre: Point,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn rounded(x: f64, y: f64) -> Self {
        Self { x: x.round() as i32, y: y.round() as i32 }
    }

    /// The bottom right corner of something of this size, centred here.
    pub fn corner(self, size: Self) -> Self {
        Self { x: self.x + size.x / 2, y: self.y + size.y / 2 }
    }
}
