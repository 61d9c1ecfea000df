//! The average of a long run of trials, noted at steps that grow with the count.

#[derive(Clone, Debug, Default)]
pub struct RunningAverage {
    count: u64,
    sum: i128,
    next_note: u64,
    noted: Vec<(u64, f64)>,
}

impl RunningAverage {
    pub fn add(&mut self, result: i64) {
        self.count += 1;
        self.sum += i128::from(result);
        if self.count >= self.next_note {
            self.noted.push(self.latest());
            self.next_note = self.count + self.count / 25 + 1;
        }
    }

    pub fn sum(&self) -> i128 {
        self.sum
    }

    /// The number of trials with the average after that many, ending with the last.
    pub fn points(&self) -> Vec<(u64, f64)> {
        let mut points = self.noted.clone();
        points
            .extend((self.noted.last().is_some_and(|(count, _)| *count < self.count)).then(|| self.latest()));
        points
    }

    fn latest(&self) -> (u64, f64) {
        (self.count, self.sum as f64 / self.count as f64)
    }
}
