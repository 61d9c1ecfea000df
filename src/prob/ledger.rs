//! Ways by key, where a key is a short list of numbers. Keys and weights lie in flat arrays, so adding
//! to a key that is already there allocates nothing.

use dashu_int::Word;
use hashbrown::HashTable;

use super::counters::Counters;

pub(super) struct Ledger {
    rows: HashTable<u32>,
    keys: Keys,
    pub ways: Counters,
}

struct Keys {
    numbers: Vec<i64>,
    /// Where each key starts, and where the last one ends.
    starts: Vec<usize>,
}

impl Keys {
    fn get(&self, row: usize) -> &[i64] {
        &self.numbers[self.starts[row]..self.starts[row + 1]]
    }
}

impl Ledger {
    /// With room for weights of `bits` bits.
    pub fn new(bits: usize) -> Self {
        let keys = Keys { numbers: Vec::new(), starts: vec![0] };
        Self { rows: HashTable::new(), keys, ways: Counters::new(0, bits) }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Keys are in the order in which they first came.
    pub fn key(&self, row: usize) -> &[i64] {
        self.keys.get(row)
    }

    /// Adds `a · b` ways to a key.
    pub fn add(&mut self, key: &[i64], a: &[Word], b: &[Word]) {
        let Self { rows, keys, ways } = self;
        let code = hash(key);
        let row = match rows.find(code, |row| is_same(keys.get(*row as usize), key)) {
            Some(row) => *row as usize,
            None => {
                let row = rows.len();
                keys.numbers.extend_from_slice(key);
                keys.starts.push(keys.numbers.len());
                ways.push_zero();
                rows.insert_unique(code, row as u32, |row| hash(keys.get(*row as usize)));
                row
            }
        };
        ways.add_product(row, a, b);
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.rows.clear();
        self.keys.numbers.clear();
        self.keys.starts.truncate(1);
        self.ways.clear();
    }

    pub fn bytes(&self) -> f64 {
        (8 * self.keys.numbers.len()) as f64
            + (self.len() * (16 + size_of::<Word>() * self.ways.width())) as f64
    }
}

/// A polynomial in an odd constant. The high half is folded down, since a 32-bit table reads only the low one.
fn hash(key: &[i64]) -> u64 {
    let mix = |code: u64, number: &i64| code.wrapping_add(*number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let code = key.iter().fold(0, mix);
    code ^ (code >> 32)
}

/// `==` calls a `memcmp` that goes byte by byte in WebAssembly.
fn is_same(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b)
}
