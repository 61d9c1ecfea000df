//! Weights of one fixed width, side by side in one allocation, for the loops that do the most work.
//!
//! The width comes from a bound on the finished weights, usually the denominator, so nothing is
//! allocated or normalised on the way, and weights that fit a machine word take one. Arithmetic wraps
//! at the width, which is harmless as long as the finished weights fit.

use std::cell::Cell;

use dashu_int::{DoubleWord, Word};

use super::{Meter, Weight};

pub(super) struct Counters {
    words: Vec<Word>,
    width: usize,
}

impl Counters {
    /// `len` zeros, with room for weights of `bits` bits.
    pub fn new(len: usize, bits: usize) -> Self {
        let width = bits.div_ceil(Word::BITS as usize).max(1);
        Self { words: vec![0; len * width], width }
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.width
    }

    /// The words in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn push_zero(&mut self) {
        self.words.resize(self.words.len() + self.width, 0);
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// A row from its lowest word up, without leading zeros.
    pub fn row(&self, row: usize) -> &[Word] {
        significant(&self.words[row * self.width..][..self.width])
    }

    pub fn weight(&self, row: usize) -> Weight {
        Weight::from_words(self.row(row))
    }

    pub fn weights(&self) -> impl Iterator<Item = Weight> {
        (0..self.len()).map(|row| self.weight(row))
    }

    /// Adds `a · b` to a row.
    pub fn add_product(&mut self, row: usize, a: &[Word], b: &[Word]) {
        let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
        let sum = &mut self.words[row * self.width..][..self.width];
        for (shift, factor) in short.iter().enumerate().take(sum.len()) {
            multiply_add(&mut sum[shift..], long, *factor);
        }
    }

    /// Adds `factor` times each of the other's rows to these, from row `start` on.
    pub fn add_scaled(&mut self, start: usize, other: &Self, factor: &[Word]) {
        for row in 0..other.len() {
            self.add_product(start + row, other.row(row), factor);
        }
    }

    /// Takes from each row the same row of the other, which has the same width.
    pub fn subtract(&mut self, other: &Self) {
        for (row, less) in self.words.chunks_mut(self.width).zip(other.words.chunks(self.width)) {
            let mut borrow = 0;
            for (word, less) in row.iter_mut().zip(less) {
                let difference = DoubleWord::from(*word).wrapping_sub(DoubleWord::from(*less) + borrow);
                (*word, borrow) = (difference as Word, difference >> (DoubleWord::BITS - 1));
            }
        }
    }

    /// `Σ ways[j] · Pʲ`, where `P` is a die with one way to each of `faces` numbers from `first` up.
    /// Row `s` holds the ways to the sum `s`. Each step of Horner's rule is one sliding window.
    pub fn of_uniform_sums(ways: &[Weight], first: usize, faces: usize, bits: usize, meter: &Meter) -> Self {
        let (mut sums, mut spare) = (Self::new(1, bits), Vec::new());
        for (done, count) in (0..ways.len()).rev().enumerate() {
            if done > 0 {
                sums.slide(first, faces, &mut spare);
            }
            sums.add_product(0, ways[count].as_words(), &[1]);
            meter.tick(sums.words.len(), done * done / ways.len(), ways.len());
        }
        sums
    }

    /// Multiplies by `x^first · (1 − x^faces) / (1 − x)`. No row overflows, so all the rows together
    /// are one long number, and the carry may run straight through them.
    fn slide(&mut self, first: usize, faces: usize, spare: &mut Vec<Word>) {
        let (width, len) = (self.width, self.words.len() + (faces - 1) * self.width);
        let (start, window) = (first * width, faces * width);
        self.words.resize(len, 0);
        spare.resize(start + len, 0);
        spare[..start].fill(0);
        // Each new word depends on the one a row before it, so the new words are read while they are written.
        let (old, new) = (&self.words[..], Cell::from_mut(&mut spare[start..]).as_slice_of_cells());
        // The carry is from −1 to 1, and is held as one more than that.
        let mut carry: DoubleWord = 1;
        let mut next = |before: Word, entering: Word, leaving: Word| {
            carry += DoubleWord::from(before) + DoubleWord::from(entering) + DoubleWord::from(!leaving);
            let word = carry as Word;
            carry >>= Word::BITS;
            word
        };
        // The first row has none before it, and nothing leaves the window until it is full.
        for (word, entering) in new[..width].iter().zip(old) {
            word.set(next(0, *entering, 0));
        }
        for ((word, before), entering) in new[width..window].iter().zip(new).zip(&old[width..]) {
            word.set(next(before.get(), *entering, 0));
        }
        let sliding = old[window..].iter().zip(old);
        for ((word, before), (entering, leaving)) in
            new[window..].iter().zip(&new[window - width..]).zip(sliding)
        {
            word.set(next(before.get(), *entering, *leaving));
        }
        std::mem::swap(&mut self.words, spare);
    }
}

fn significant(mut words: &[Word]) -> &[Word] {
    while let [lower @ .., 0] = words {
        words = lower;
    }
    words
}

/// `sum += words · factor`, without any carry past the end of `sum`.
fn multiply_add(sum: &mut [Word], words: &[Word], factor: Word) {
    let (low, high) = sum.split_at_mut(words.len().min(sum.len()));
    let mut carry: DoubleWord = 0;
    for (place, word) in low.iter_mut().zip(words) {
        carry += DoubleWord::from(*place) + DoubleWord::from(*word) * DoubleWord::from(factor);
        *place = carry as Word;
        carry >>= Word::BITS;
    }
    for place in high {
        if carry == 0 {
            break;
        }
        carry += DoubleWord::from(*place);
        *place = carry as Word;
        carry >>= Word::BITS;
    }
}
