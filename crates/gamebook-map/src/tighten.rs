//! Slides boxes and bends along their rows, in the order that dagre chose, to shorten the arrows.
//! dagre lines things up at any cost in width, which leaves neighbours whole screens apart.

use std::collections::BTreeMap;

use crate::geometry::Point;

const GAP: f64 = 14.0;
/// Pulling like springs gathers the map quickly, but leaves every line a little askew.
const GATHERING_SWEEPS: usize = 300;
/// Pulling with an even force then makes upright the lines that can be.
const STRAIGHTENING_SWEEPS: usize = 100;

/// A box, or a point that an arrow passes.
pub(crate) struct Bead {
    pub centre: Point,
    pub width: i32,
    /// The beads that it is joined to, each with the strength of its pull.
    pub ties: Vec<(usize, f64)>,
}

/// Moves the beads sideways. The leftmost then starts at `margin`.
pub(crate) fn tighten(beads: &mut [Bead], margin: i32) {
    let mut rows: BTreeMap<i32, Vec<usize>> = BTreeMap::new();
    for (index, bead) in beads.iter().enumerate() {
        rows.entry(bead.centre.y).or_default().push(index);
    }
    let mut rows: Vec<_> = rows.into_values().collect();
    for row in &mut rows {
        row.sort_by_key(|&index| beads[index].centre.x);
    }
    let mut xs = vec![0.0; beads.len()];
    for sweep in 0..GATHERING_SWEEPS + STRAIGHTENING_SWEEPS {
        let slack = |distance: f64| if sweep < GATHERING_SWEEPS { 1.0 } else { distance.abs().max(0.1) };
        for row in &rows {
            settle(row, beads, &mut xs, slack);
        }
        rows.reverse();
    }
    let left = beads.iter().zip(&xs).map(|(bead, x)| x - f64::from(bead.width / 2)).fold(f64::MAX, f64::min);
    for (bead, x) in beads.iter_mut().zip(xs) {
        bead.centre.x = (x - left).round() as i32 + margin;
    }
}

/// Neighbours in a row that touch, and so move as one.
struct Cluster {
    first: usize,
    pull: f64,
    /// How far from their places in a tightly packed row its beads are.
    shift: f64,
}

/// Puts one row's beads as near to where they are pulled as they can be without overlapping:
/// an isotonic regression, by pooling adjacent violators.
fn settle(row: &[usize], beads: &[Bead], xs: &mut [f64], slack: impl Fn(f64) -> f64) {
    let (mut clusters, mut packed, mut right) = (Vec::<Cluster>::new(), Vec::new(), 0.0);
    for (first, &index) in row.iter().enumerate() {
        let room = f64::from(beads[index].width) + GAP;
        packed.push(right + room / 2.0);
        right += room;
        // A bead with no ties clings faintly to where it is.
        let (mut pull, mut moment) = (1e-6, 1e-6 * xs[index]);
        for &(other, strength) in &beads[index].ties {
            let strength = strength / slack(xs[other] - xs[index]);
            pull += strength;
            moment += strength * xs[other];
        }
        let mut cluster = Cluster { first, pull, shift: moment / pull - packed[first] };
        while let Some(before) = clusters.pop_if(|before| before.shift > cluster.shift) {
            let pull = before.pull + cluster.pull;
            let shift = (before.shift * before.pull + cluster.shift * cluster.pull) / pull;
            cluster = Cluster { first: before.first, pull, shift };
        }
        clusters.push(cluster);
    }
    let mut end = row.len();
    for cluster in clusters.iter().rev() {
        for place in cluster.first..end {
            xs[row[place]] = packed[place] + cluster.shift;
        }
        end = cluster.first;
    }
}
