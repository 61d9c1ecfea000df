//! Which results the visitor has left out of the charts, and out of the tables that compare results. They go by their numbers.

use super::{Results, Subject};
use crate::prob::format::counted;

impl Results {
    pub fn hiding(mut self, hidden: Vec<usize>) -> Self {
        self.hidden = hidden;
        self
    }

    pub fn is_hidden(&self, subject: &Subject) -> bool {
        self.hidden.contains(&subject.number())
    }

    fn listed_subjects(&self) -> impl Iterator<Item = &Subject> {
        self.listed().into_iter().map(|solved| &solved.subject)
    }

    /// The numbers to hide once a result's entry in the legend is clicked.
    pub fn hidden_after_toggling(&self, number: usize) -> Vec<usize> {
        self.listed_subjects()
            .map(Subject::number)
            .filter(|own| self.hidden.contains(own) != (*own == number))
            .collect()
    }

    /// The numbers to hide so that one result is seen alone, or none if it is already.
    pub fn hidden_beside(&self, number: usize) -> Vec<usize> {
        let others: Vec<_> =
            self.listed_subjects().map(Subject::number).filter(|own| *own != number).collect();
        if others == self.hidden { Vec::new() } else { others }
    }

    /// The numbers that some results of `before` have after an edit. One whose label was edited keeps its number.
    pub fn renumbered(&self, before: &Self, numbers: &[usize]) -> Vec<usize> {
        let (old, new): (Vec<_>, Vec<_>) =
            (before.listed_subjects().collect(), self.listed_subjects().collect());
        let follow = |number: &usize| {
            let Some(own) = old.iter().find(|own| own.number() == *number) else {
                // Its line has had no result yet.
                return self.still_to_come().map(|_| *number);
            };
            let namesakes = new.iter().filter(|other| other.label == own.label);
            let is_renamed = |other: &&&Subject| {
                other.number() == *number && old.iter().all(|earlier| earlier.label != other.label)
            };
            let moved = namesakes.min_by_key(|other| other.number().abs_diff(*number));
            moved.or_else(|| new.iter().find(is_renamed)).map(|other| other.number())
        };
        let mut numbers: Vec<_> = numbers.iter().filter_map(follow).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// Says how many results are hidden, if any are.
    pub fn hidden_note(&self) -> Option<String> {
        let count = self.listed_subjects().filter(|subject| self.is_hidden(subject)).count();
        (count > 0).then(|| format!("{} hidden.", counted(count as u64, "result is", "results are")))
    }
}
