//! Every sorted roll of a pool, one after another, for questions that nothing is known about.

use super::{Distribution, Refusal, Weight, limit};

/// Takes a sorted roll and its ways.
type Visit<'a> = &'a mut dyn FnMut(&[i64], Weight);

impl Distribution {
    /// How many different sorted rolls so many dice have.
    pub(crate) fn sorted_rolls(&self, dice: u64) -> f64 {
        let (few, many) = (dice.min(self.tally().len() as u64 - 1), dice.max(self.tally().len() as u64 - 1));
        (1..=few).map(|chosen| (many + chosen) as f64 / chosen as f64).product()
    }

    /// Each roll of `dice` dice is sorted from the highest die, and the rolls come in descending dictionary order;
    /// or both ascend. Gives the memory that holding them all would take, and refuses if that is too much.
    pub fn each_sorted_roll(&self, dice: u64, is_ascending: bool, visit: Visit) -> Result<f64, Refusal> {
        let rolls = self.sorted_rolls(dice);
        let bits = 512.0 + dice as f64 * (64.0 + limit::bits(self.denominator()));
        limit::reserve(rolls, bits)?;
        let mut faces: Vec<_> = self.tally().iter().collect();
        if !is_ascending {
            faces.reverse();
        }
        extend(&faces, dice as usize, &mut Vec::new(), Weight::ONE, visit);
        Ok(limit::bytes(rolls, bits))
    }
}

/// It recurses once for each different face in a roll, and the limit on memory keeps those few.
fn extend(faces: &[&(i64, Weight)], dice: usize, roll: &mut Vec<i64>, ways: Weight, visit: Visit) {
    if dice == 0 {
        return visit(roll, ways);
    }
    let placed = roll.len();
    for (position, (face, weight)) in faces.iter().enumerate() {
        let later = &faces[position + 1..];
        let mut choices = &ways * weight.pow(dice);
        for count in (if later.is_empty() { dice } else { 1 }..=dice).rev() {
            roll.truncate(placed);
            roll.resize(placed + count, *face);
            let fewer = &choices * count / (weight * (dice - count + 1));
            extend(later, dice - count, roll, std::mem::replace(&mut choices, fewer), visit);
        }
    }
}
