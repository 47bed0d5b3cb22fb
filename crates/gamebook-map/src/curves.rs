//! Draws arrows that run straight through each row of boxes, and curve only between rows.

use std::collections::{BTreeMap, BTreeSet};

use crate::geometry::{Placed, Point};
use crate::graph::{Edge, Graph};

/// How far the arrow from a page to itself stands out from its box.
pub(crate) const LOOP_WIDTH: i32 = 24;

/// The path data of each edge. `bends` lie by turns between two rows and in a row.
pub(crate) fn paths(graph: &Graph, boxes: &[Placed], bends: &[Vec<Point>]) -> Vec<String> {
    let mut half_heights = BTreeMap::new();
    for placed in boxes {
        let half = half_heights.entry(placed.centre.y).or_insert(0);
        *half = (placed.card.height / 2).max(*half);
    }
    let half_height = |point: Point| half_heights.get(&point.y).copied().unwrap_or(0);
    let bends = &eased(graph, boxes, bends);
    let ports = ports(graph, boxes, bends);
    let path = |(index, edge): (usize, &Edge)| {
        if edge.from == edge.to {
            let Placed { card, centre } = &boxes[edge.from];
            return format!("M{} {}c30 -14 30 30 0 16", centre.x + card.width / 2, centre.y - 8);
        }
        let (from, to, mut bends) = (&boxes[edge.from], &boxes[edge.to], bends[index].clone());
        let down = (to.centre.y - from.centre.y).signum();
        if down < 0 {
            bends.reverse();
        }
        let [start, end] = ports[index];
        let mut path = format!("M{start} {}", from.centre.y + down * from.card.height / 2);
        let mut here = Point { x: start, y: from.centre.y };
        for step in bends.chunks(2) {
            let next = step.get(1).copied().unwrap_or(Point { x: end, y: to.centre.y });
            if here.x != step[0].x || here.x != next.x {
                let leave = Point { y: here.y + down * half_height(here), ..here };
                // The last stretch stays straight, so that the arrowhead sits on its line.
                let enter = Point { y: next.y - down * (half_height(next) + 6), ..next };
                path += &swerve(leave, step[0], enter);
            }
            here = next;
        }
        format!("{path}V{}", to.centre.y - down * to.card.height / 2)
    };
    graph.edges.iter().enumerate().map(path).collect()
}

/// Between two rows with no label to avoid, each bend moves to the middle of its line's way across.
fn eased(graph: &Graph, boxes: &[Placed], bends: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let labelled = graph.edges.iter().zip(bends).filter(|(edge, _)| !edge.label.is_empty());
    let crowded: BTreeSet<_> =
        labelled.filter_map(|(_, bends)| Some(bends.get(bends.len() / 2)?.y)).collect();
    let ease = |(edge, bends): (&Edge, &Vec<Point>)| {
        let mut line = [&[boxes[edge.from].centre, boxes[edge.to].centre], &bends[..]].concat();
        line.sort_by_key(|point| point.y);
        for between in (1..line.len() - 1).step_by(2) {
            if !crowded.contains(&line[between].y) {
                line[between].x = line[between - 1].x.midpoint(line[between + 1].x);
            }
        }
        line[1..line.len() - 1].to_vec()
    };
    graph.edges.iter().zip(bends).map(ease).collect()
}

/// A smooth line through three points, upright at both ends, that never overshoots the middle one.
fn swerve(from: Point, via: Point, to: Point) -> String {
    let (before, after) = (via.x - from.x, to.x - via.x);
    let lean = if before.signum() == after.signum() {
        before.signum() * before.abs().min(after.abs()) / 2
    } else {
        0
    };
    let (rise, fall) = ((via.y - from.y) * 2 / 5, (to.y - via.y) * 2 / 5);
    let first = format!("{} {} {} {} {} {}", from.x, from.y + rise, via.x - lean, via.y - rise, via.x, via.y);
    let second = format!("{} {} {} {} {} {}", via.x + lean, via.y + fall, to.x, to.y - fall, to.x, to.y);
    format!("V{}C{first} {second}", from.y)
}

/// For each edge, the x at which it leaves one box and meets the other. The edges on one side of a
/// box are spread along it in the order in which they arrive, so that none cross or merge there.
fn ports(graph: &Graph, boxes: &[Placed], bends: &[Vec<Point>]) -> Vec<[i32; 2]> {
    let mut sides: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, (edge, bends)) in graph.edges.iter().zip(bends).enumerate() {
        for (end, node) in [edge.from, edge.to].into_iter().enumerate() {
            let centre = boxes[node].centre;
            if let Some(near) = bends.iter().min_by_key(|bend| (bend.y - centre.y).abs()) {
                sides.entry((node, near.y < centre.y)).or_default().push((near.x, index, end));
            }
        }
    }
    let mut ports = vec![[0; 2]; bends.len()];
    for ((node, _), mut ends) in sides {
        ends.sort_unstable();
        let (Placed { card, centre }, gaps) = (&boxes[node], ends.len() as i32 - 1);
        let spread = (card.width - 36).min(gaps * 20);
        for ((_, index, end), place) in ends.into_iter().zip(0..) {
            ports[index][end] = centre.x - spread / 2 + spread * place / gaps.max(1);
        }
    }
    ports
}
