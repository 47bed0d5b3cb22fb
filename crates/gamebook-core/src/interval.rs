//! The values that an expression can take, which size its slot and tell whether it can fault.

use crate::script::Op;

/// Whole numbers from `low` to `high`, both included. A truth is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i32,
    pub high: i32,
}

impl Interval {
    pub const TRUTH: Self = Self { low: 0, high: 1 };
    pub const ANY: Self = Self { low: i32::MIN, high: i32::MAX };

    pub fn new(low: i32, high: i32) -> Self {
        Self { low, high: high.max(low) }
    }

    pub fn only(value: i32) -> Self {
        Self { low: value, high: value }
    }

    pub fn of_dice(count: u32, sides: u32) -> Self {
        Self::new(count as i32, count.saturating_mul(sides) as i32)
    }

    /// The value within it that is nearest to this one.
    #[inline(always)]
    pub fn clamp(self, value: i32) -> i32 {
        value.max(self.low).min(self.high)
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The values that `op` can give, and whether it can fault instead.
    pub fn combine(op: Op, left: Self, right: Self) -> (Self, bool) {
        let [a_low, a_high, b_low, b_high] = [left.low, left.high, right.low, right.high].map(i64::from);
        let truth = |always: bool, ever: bool| (always.into(), ever.into());
        let (is_same, overlap) = (left == right && a_low == a_high, a_low <= b_high && b_low <= a_high);
        let size = a_low.abs().max(a_high.abs());
        let (low, high) = match op {
            Op::Add => (a_low + b_low, a_high + b_high),
            Op::Subtract => (a_low - b_high, a_high - b_low),
            Op::Multiply => {
                let mut corners = [a_low * b_low, a_low * b_high, a_high * b_low, a_high * b_high];
                corners.sort_unstable();
                (corners[0], corners[3])
            }
            Op::Divide if b_low >= 0 => (a_low.min(0), a_high.max(0)),
            Op::Divide => (-size, size),
            Op::Remainder => ((b_low + 1).min(0), (b_high - 1).max(0)),
            Op::Min | Op::And => (a_low.min(b_low), a_high.min(b_high)),
            Op::Max | Op::Or => (a_low.max(b_low), a_high.max(b_high)),
            Op::Equal => truth(is_same, overlap),
            Op::Unequal => truth(!overlap, !is_same),
            Op::Less => truth(a_high < b_low, a_low < b_high),
            Op::AtMost => truth(a_high <= b_low, a_low <= b_high),
            Op::Greater => truth(a_low > b_high, a_high > b_low),
            Op::AtLeast => truth(a_low >= b_high, a_high >= b_low),
            Op::Compare => (-1, 1),
        };
        // Beyond these the game has stopped with a fault, so those values need no place.
        let narrow = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let overflows = i32::try_from(low).is_err() || i32::try_from(high).is_err();
        let by_zero = matches!(op, Op::Divide | Op::Remainder) && b_low <= 0 && 0 <= b_high;
        (Self::new(narrow(low), narrow(high)), by_zero || overflows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_lies_in_the_interval_and_every_fault_is_foreseen() {
        let edges = [i32::MIN, -7, -1, 0, 1, 3, i32::MAX];
        let ranges: Vec<&[i32]> =
            (0..7).flat_map(|low| (low..7).map(move |high| low..=high)).map(|part| &edges[part]).collect();
        let interval = |values: &[i32]| Interval::new(values[0], values[values.len() - 1]);
        let arithmetic = [Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::Remainder, Op::Min, Op::Max];
        let comparisons =
            [Op::Equal, Op::Unequal, Op::Less, Op::AtMost, Op::Greater, Op::AtLeast, Op::Compare];
        for op in arithmetic.into_iter().chain(comparisons) {
            for (left, right) in ranges.iter().flat_map(|left| ranges.iter().map(move |right| (left, right)))
            {
                let (range, may_fault) = Interval::combine(op, interval(left), interval(right));
                for (&a, &b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
                    let foreseen =
                        op.apply(a, b).map_or(may_fault, |value| (range.low..=range.high).contains(&value));
                    assert!(foreseen, "{a} {op:?} {b}");
                }
            }
        }
    }
}
