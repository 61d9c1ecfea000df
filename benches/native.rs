//! The native half of `./dev bench`. `run.js` starts it once for each figure, and reads a line of JSON.
//!
//!     native answer SOURCE     what `job::bench::answer` gives
//!     native roll SOURCE       the time and peak memory of computing every weight
//!     native game SOURCE       the same, rounded where the site would round
//!     native log FILE COPIES   the same, for testing so many copies of a log as one

use std::io::{Cursor, Read};
use std::rc::Rc;
use std::time::Instant;

use dicewright::job::audit::ExamineLog;
use dicewright::job::{Engine, Job, bench};
use dicewright::prob::Meter;
use peak_alloc::PeakAlloc;
use serde_json::{Value, json};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const MS_IN_A_SAMPLE: f64 = 60.0;
const SAMPLES: usize = 5;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let figure = match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["answer", source] => json!(bench::answer(source).unwrap_or_else(|message| message)),
        ["roll", source] => measure(&|| bench::repeat(source, 1)),
        ["game", source] => measure(&|| drop(bench::mean(source, "dicewright"))),
        ["log", file, copies] => {
            let log: Rc<[u8]> = std::fs::read(file).expect("a readable log").into();
            measure(&|| read_log(&log, copies.parse().expect("a number of copies")))
        }
        _ => return eprintln!("Run this with ./dev bench."),
    };
    println!("{figure}");
}

/// The median of a few samples, each of as many runs as the clock needs.
fn measure(task: &dyn Fn()) -> Value {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let sample = || {
        let (start, mut runs) = (Instant::now(), 0.0);
        while runs == 0.0 || start.elapsed().as_secs_f64() * 1e3 < MS_IN_A_SAMPLE {
            task();
            runs += 1.0;
        }
        start.elapsed().as_secs_f64() * 1e3 / runs
    };
    let mut samples = [(); SAMPLES].map(|()| sample());
    samples.sort_by(f64::total_cmp);
    json!({"ms": samples[SAMPLES / 2], "bytes": HEAP.peak_usage() - before})
}

/// The same bytes, so many times over.
struct Copies(Cursor<Rc<[u8]>>, u64);

impl Read for Copies {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        if self.0.position() == self.0.get_ref().len() as u64 && self.1 > 1 {
            self.0.set_position(0);
            self.1 -= 1;
        }
        self.0.read(buffer)
    }
}

fn read_log(log: &Rc<[u8]>, copies: u64) {
    let mut engine = Engine::default();
    engine.attachment = Some((Box::new(Copies(Cursor::new(log.clone()), copies)), copies * log.len() as u64));
    let job = ExamineLog { id: 0, guidance: Default::default(), chance: None };
    assert!(job.run(&mut engine, &Meter::silent()).is_ok_and(|read| read.log.is_ok()));
}
