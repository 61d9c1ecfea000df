//! How many rolls it takes for a running total to reach a target. It is a game whose state is the amount still needed.

use dashu_base::BitTest;

use super::game::{self, ChanceId, END, Edge, Halt, Map, MapId, Played, Rules, State, Tables, Turn};
use super::{
    Distribution, Fraction, Interner, Interval, Meter, Moments, Odds, Precision, Refusal, Tally, Weight,
    limit, rounding_bits,
};

/// With more edges than this, an exact count is faster if it moves all the running totals at once, by convolution.
const MOST_EDGES: f64 = 20_000.0;

/// With this many different steps, so is a rounded count.
const MANY_STEPS: usize = 32;

struct Race {
    /// What each state still needs. The start has a row too, which is empty.
    needs: Interner,
    target: i64,
    steps: Vec<(i64, ChanceId)>,
    turn: Turn,
    /// The maps of a roll that is not the last, and of one that is.
    one_more: [MapId; 2],
}

impl Rules for Race {
    type Mistake = Refusal;

    fn states(&self) -> usize {
        self.needs.len()
    }

    fn bytes(&self) -> f64 {
        self.needs.bytes()
    }

    fn expand(&mut self, state: State, _: &mut Tables, edges: &mut Vec<Edge>) -> Result<Turn, Refusal> {
        let need = self.needs.key(state as usize).first().copied().unwrap_or(self.target);
        for (step, chance) in &self.steps {
            let left = need.checked_sub(*step).ok_or(Refusal::Overflow)?;
            let next = if left > 0 { self.needs.add(&[left]) as State } else { END };
            edges.push(Edge { next, map: self.one_more[usize::from(next == END)], chance: *chance });
        }
        Ok(self.turn)
    }
}

impl Distribution {
    /// If a roll can add nothing, the count has no limit and is followed until about `2^-bits` is left.
    pub fn rolls_to_reach(&self, target: i64, bits: u32, meter: &Meter) -> Result<Odds, Refusal> {
        Ok(self.race_to(target, Interval::ANY, bits, Precision::Exact, meter)?.0)
    }

    /// [`Self::rolls_to_reach`], and whether that was rounded. A count past an end of `window` may be put on that end.
    pub(crate) fn race_to(
        &self,
        target: i64,
        window: Interval,
        bits: u32,
        precision: Precision,
        meter: &Meter,
    ) -> Result<(Odds, bool), Refusal> {
        let (Some((least, most)), true) = (self.extremes(), target > 0) else {
            return Ok((
                if target > 0 { Distribution::cut_off() } else { Distribution::certain(0) }.into(),
                false,
            ));
        };
        let moments = Moments::of(self);
        let mean = moments.mean.to_f64().value();
        if most <= 0 || mean <= 0.0 {
            return Err(Refusal::Endless);
        }
        let usual_rolls = target as f64 / mean;
        // A total that can also fall lingers for about its variance over the square of its drift.
        let lingering = if least < 0 { (moments.standard_deviation() / mean).powi(2) } else { 0.0 };
        let idle_rolls =
            if least > 0 { 0.0 } else { f64::from(bits) * (most.min(target) as f64 / mean + lingering) };
        let rolls = usual_rolls + idle_rolls;
        let totals = (target as f64).min(self.tally().sums_at_most(usual_rolls as u64));
        let is_short = |last: &i64| {
            let bytes = limit::bytes(*last as f64 + totals, *last as f64 * limit::bits(self.denominator()));
            (*last as f64) < rolls
                && (precision != Precision::Rounded || bytes <= limit::BYTES_WORTH_ROUNDING)
        };
        if let Some(last) = window.high().filter(is_short) {
            return Ok((self.all_totals_at_once(target, window, bits, last as f64, meter)?, false));
        }
        let (outcomes, length) = (rolls + totals, rolls * limit::bits(self.denominator()));
        let may_round = precision == Precision::Rounded
            && limit::bytes(outcomes, length) > limit::BYTES_OF_PRODUCTS_WORTH_ROUNDING;
        if may_round && least >= 0 && !self.is_cut() && self.tally().len().min(target as usize) >= MANY_STEPS
        {
            let rolls = self.rounded_totals_at_once(target, bits, rolls, meter)?;
            let to_reach = |step: i64| (step > 0).then(|| (target - 1) / step + 1);
            return Ok((Odds::within(rolls, Interval::new(to_reach(most), to_reach(least))), true));
        }
        if !may_round {
            limit::reserve(outcomes, length)?;
            if least < 0 || self.is_cut() || target as f64 * self.tally().len() as f64 > MOST_EDGES {
                return Ok((self.all_totals_at_once(target, Interval::ANY, bits, rolls, meter)?, false));
            }
        }
        limit::reserve(4.0 * rolls, 128.0)?;
        let Played { results, reach, cut, moments, is_rounded, is_partial, .. } =
            self.played(target, bits, if may_round { precision } else { Precision::Exact }, meter)?;
        let rolls =
            results.try_map(|rolls| rolls[0].numerator().try_into().map_err(|_| Refusal::Overflow))?;
        if !rolls.is_cut() {
            return Ok((rolls.into(), false));
        }
        let (reach, cut) = if is_partial {
            (Interval::new(Some(1), None), Interval::new(Some(1), None))
        } else {
            (reach, cut)
        };
        Ok((
            Odds { cut: Some(cut), closed_form: moments.into_iter().next(), ..Odds::within(rolls, reach) },
            is_rounded,
        ))
    }

    fn played(&self, target: i64, bits: u32, precision: Precision, meter: &Meter) -> Result<Played, Refusal> {
        let mut tables = Tables::default();
        let mut race = Race {
            needs: Interner::default(),
            target,
            steps: self
                .tally()
                .iter()
                .map(|(step, ways)| (*step, tables.add_chance(self.share(ways))))
                .collect(),
            turn: if self.is_cut() { Turn::CutRoll } else { Turn::Roll },
            one_more: [Fraction::ONE, Fraction::ZERO]
                .map(|scale| tables.add_map(Map { scale, offset: vec![Fraction::ONE] })),
        };
        race.needs.add(&[]);
        game::play(&mut race, &mut tables, None, bits, precision, meter)?.map_err(|halt| match halt {
            Halt::Refused(refusal) => refusal,
            Halt::Endless(_) => Refusal::TooLarge { bytes: f64::INFINITY },
            Halt::Stuck(_) | Halt::Diverges(_) => Refusal::Endless,
        })
    }

    /// As [`Self::all_totals_at_once`], for a roll that is never negative, with every weight rounded down at each step.
    fn rounded_totals_at_once(
        &self,
        target: i64,
        bits: u32,
        expected: f64,
        meter: &Meter,
    ) -> Result<Self, Refusal> {
        let length = rounding_bits(bits);
        let width = (target as f64).min(self.tally().sums_at_most(expected as u64));
        limit::reserve(4.0 * expected + width, 2.0 * length as f64)?;
        meter.afford(expected * width)?;
        let step = self.clone().map(|step| step.min(target)).rounded_to(length);
        let (mut short, mut finishes) = (Tally::single(0, Weight::ONE << length), Vec::new());
        while short.total().bit_len() + bits as usize > length {
            let (reached, rest) = short.convolve(step.tally(), meter)?.partition(|total| *total >= target);
            short = rest.into_iter().map(|(total, ways)| (total, ways >> length)).collect();
            finishes.push((finishes.len() as i64 + 1, reached.total() >> length));
            meter.tick(short.len(), finishes.len(), expected as usize);
            limit::reserve(finishes.len() as f64, length as f64)?;
        }
        Ok(Self::new(finishes.into_iter().collect(), Weight::ONE << length))
    }

    /// `expected` is about how many rolls that takes.
    fn all_totals_at_once(
        &self,
        target: i64,
        window: Interval,
        bits: u32,
        expected: f64,
        meter: &Meter,
    ) -> Result<Odds, Refusal> {
        let least = self.extremes().map_or(0, |(least, _)| least);
        let (mut short, mut denominator) = (Tally::single(0, Weight::ONE), Weight::ONE);
        // The ways to finish with each of the latest rolls, each out of the denominator after that roll.
        let (mut finishes, mut rolls) = (Vec::<Weight>::new(), 0);
        while !short.is_empty()
            && (least > 0 || short.total().bit_len() + bits as usize >= denominator.bit_len())
        {
            let mut reached;
            rolls += 1;
            (reached, short) = short.convolve(self.tally(), meter)?.partition(|total| *total >= target);
            if window.high().is_some_and(|last| rolls >= last) {
                reached = reached.merged(std::mem::take(&mut short));
            }
            let earlier = finishes.pop_if(|_| window.low() >= Some(rolls)).unwrap_or_default();
            finishes.push(reached.total() + earlier * self.denominator());
            denominator *= self.denominator();
            meter.tick(
                short.len().saturating_mul(limit::words(&denominator)),
                rolls as usize,
                expected as usize,
            );
            limit::reserve(finishes.len() as f64, denominator.bit_len() as f64)?;
        }

        // An early finish leaves the later rolls free.
        let mut unrolled = Weight::ONE;
        let scale = |(ways, count): (Weight, i64)| {
            let scaled = ways * &unrolled;
            unrolled *= self.denominator();
            (count, scaled)
        };
        let mut odds = Odds::from(Distribution::new(
            finishes.into_iter().rev().zip((1..=rolls).rev()).map(scale).collect(),
            denominator,
        ));
        if odds.distribution.is_cut() {
            let cut =
                Interval::new(Some(if self.is_cut() { 1 } else { rolls + 1 }), (least > 0).then_some(rolls));
            (odds.reach, odds.cut) =
                (odds.distribution.extremes().map_or(cut, |_| odds.reach.hull(cut)), Some(cut));
        }
        Ok(odds)
    }
}
