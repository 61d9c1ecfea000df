//! The wish for the curve of another roll, from other dice or from new faces on blank ones.

use super::catalogue::{self, Candidate};
use super::owned::{Owned, PLENTY};
use super::{Effort, Find, Search, TOLERABLE_GAP, points};
use crate::games::find::faces::{self, Faces as NewFaces};
use crate::games::find::{Scored, Staircase, best, handfuls};
use crate::link::params::find::{BLANKS, FACES, LIKE};
use crate::notation::{self, Expr, Faces, Kind, Number};
use crate::prob::format::{self, grouped, listed};
use crate::prob::{Distribution, Meter, Summary, Tail, Unit};
use crate::report::prose::literal;
use crate::report::written::Written;
use crate::report::{Block, Control, Form, Input, Keys, Reported, rolls};

const MOST_OUTCOMES: usize = 1000;
const LARGEST: i64 = 1_000_000;
const MOST_WORK: f64 = 2e8;
const MOST_BLANKS: i64 = 3;

/// Faces that only come near are not looked for on dice that have more than this many in all.
const MOST_FACES: i64 = 100;

/// A candidate whose spread or range is off by more than this factor is no imitation, unless it is a few plain dice.
const MOST_STRETCH: f64 = 1.5;

pub(super) struct Wish {
    pub text: String,
    pub odds: Summary,
    staircase: Staircase,
    /// The count and the sides of each term of plain dice in it.
    dice: Vec<(i64, i64)>,
}

fn example(form: &Form) -> &'static str {
    if form.flag(FACES) { "2d6" } else { "d20" }
}

pub(super) fn fields(form: &Form) -> Vec<Block> {
    let mut fields = vec![
        Control::line(LIKE, "The roll to imitate").or_else(example(form)),
        Control::new(FACES, "Put new faces on blank dice", Input::Toggle),
    ];
    if form.flag(FACES) {
        fields.insert(1, Control::number(BLANKS, "Blank dice", Keys::Digits).or_else("as in the roll"));
    }
    vec![Block::Controls(fields)]
}

fn dice_in(roll: &Expr) -> Vec<(i64, i64)> {
    let plain = |part: &Expr| {
        let Kind::Dice(dice) = &part.kind else { return None };
        let (Number::Literal(count), Faces::Sides(Number::Literal(sides))) = (dice.count, &dice.faces) else {
            return None;
        };
        Some((count.min(PLENTY), *sides))
    };
    roll.walk().filter_map(plain).collect()
}

impl Wish {
    pub fn read(form: &Form) -> Reported<Self> {
        Ok(form.read_or_else(LIKE, example(form), Self::parse)?)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let (text, roll) = rolls::single(text, "Write one roll, like `d20` or `4d6kh3`.")?;
        let too_large = || {
            format!(
                "The roll can have up to {} outcomes, within {} of 0.",
                grouped(MOST_OUTCOMES),
                grouped(LARGEST)
            )
        };
        let odds = rolls::solve_field(&text, MOST_WORK, too_large)?;
        let (low, high) = odds.rows.extremes().unwrap_or_default();
        if odds.unit != Unit::Whole || low == high {
            return Err("The roll must have at least two outcomes, all whole numbers.".to_owned());
        } else if odds.rows.rows() > MOST_OUTCOMES || low < -LARGEST || high > LARGEST {
            return Err(too_large());
        }
        Ok(Self { text, staircase: (&*odds.rows).into(), odds, dice: dice_in(&roll) })
    }

    /// The dice that are owned, less those of the roll itself if that leaves any.
    pub fn other_dice(&self, owned: &Owned) -> Owned {
        let others = owned.iter().copied().filter(|(sides, _)| self.dice.iter().all(|(_, own)| own != sides));
        Some(others.collect::<Owned>()).filter(|others| !others.is_empty()).unwrap_or(owned.clone())
    }

    fn fit(&self, candidate: &Candidate) -> Option<(f64, i64)> {
        let stretch = candidate.sigma() / self.staircase.sigma;
        let width = |(low, high): (i64, i64)| (high - low + 1) as f64;
        let widening = width(candidate.extremes()) / width(self.odds.rows.extremes()?);
        let is_near = (candidate.is_plain_sum() && (widening <= MOST_STRETCH || candidate.effort() == 1))
            || (MOST_STRETCH.recip()..=MOST_STRETCH).contains(&stretch) && widening <= MOST_STRETCH;
        Some(self.staircase.nearest_shift(&is_near.then(|| candidate.staircase())??))
    }

    /// The nearest rolls, among which is always the nearest plain sum.
    pub fn finds(&self, search: &mut Search) -> Reported<Vec<Find>> {
        let (owned, meter) = (self.other_dice(&search.owned), search.counter.meter);
        let terms = catalogue::terms(&owned, meter)?;
        let all = catalogue::scored(&terms, &owned, search.effort, meter, |candidate| self.fit(candidate));
        let sum = best(all.iter().filter(|find| find.item.0.is_plain_sum()).cloned().collect(), 0.0)
            .into_iter()
            .next();
        let mut finds = best(all, TOLERABLE_GAP);
        finds.extend(
            sum.filter(|sum| {
                finds.iter().all(|find| !find.item.0.is_plain_sum() || find.rank() > sum.rank())
            }),
        );
        finds.sort_by_key(Scored::rank);
        let rolls = finds.iter().map(|find| find.item.0.text(find.item.1));
        rolls.map(|roll| self.find(roll.clone(), &roll, search)).collect()
    }

    /// How many blank dice to use: those that are asked for, or else all that are owned, or else as many as the roll has.
    fn blanks(&self, form: &Form, owned: &Owned) -> usize {
        let in_all: i64 = owned.iter().map(|(_, count)| count).sum();
        let usual =
            if in_all <= MOST_BLANKS { in_all } else { self.dice.iter().map(|(count, _)| count).sum() };
        let asked = form.optional_whole(BLANKS, 1..=MOST_BLANKS.min(in_all));
        asked.unwrap_or(usual.clamp(1, MOST_BLANKS)) as usize
    }

    pub fn new_faces(&self, form: &Form, search: &mut Search) -> Reported<Vec<Find>> {
        let meter = search.counter.meter;
        let sets = handfuls(&search.owned, self.blanks(form, &search.owned));
        let is_ordinary =
            |dice: &NewFaces| dice.iter().all(|die| die.iter().copied().eq(1..=die.len() as i64));
        let mut all: Vec<NewFaces> = Vec::new();
        for (done, sides) in sets.iter().enumerate() {
            meter.tick(1 << 18, done, sets.len());
            all.extend(faces::exact(&self.odds.rows, sides));
        }
        let has_exact = all.iter().any(|dice| !is_ordinary(dice));
        let is_tried = |sides: &&Vec<i64>| {
            let is_one_kind = sides.iter().all(|own| *own == sides[0]);
            let is_quick = sides == &&sets[0] || sides.len() == 1;
            !has_exact
                && sides.iter().sum::<i64>() <= MOST_FACES
                && (is_quick || (search.effort == Effort::Thorough && (is_one_kind || sides.len() == 2)))
        };
        let tried: Vec<_> = sets.iter().filter(is_tried).collect();
        for (done, sides) in tried.iter().enumerate() {
            meter.tick(1 << 20, done, tried.len());
            let near = faces::near(&self.staircase, sides, &Meter::silent())?;
            all.extend(near.into_iter().filter(|dice| !all.contains(dice)).collect::<Vec<_>>());
        }
        if all.iter().any(|dice| !is_ordinary(dice)) {
            all.retain(|dice| !is_ordinary(dice));
        }
        let score = |dice: NewFaces| {
            let miss = self.staircase.widest_gap(&(&faces::sum(&dice, &Meter::silent())?).into(), 0);
            // Faces below 1, and a die that is the same all over, are less welcome.
            let is_odd = |die: &&Vec<i64>| die[0] < 1 || die.first() == die.last();
            let effort = dice.iter().map(Vec::len).sum::<usize>() + 10 * dice.iter().filter(is_odd).count();
            Ok(Scored { miss, effort: effort as u32, item: dice })
        };
        let finds = best(all.into_iter().map(score).collect::<Reported<_>>()?, TOLERABLE_GAP);
        let find = |Scored { item: dice, .. }: Scored<NewFaces>| {
            let each = |between: &str| {
                dice.iter()
                    .map(|die| die.iter().map(i64::to_string).collect::<Vec<_>>().join(between))
                    .collect::<Vec<_>>()
            };
            let roll = each(",").iter().map(|faces| format!("d{{{faces}}}")).collect::<Vec<_>>().join(" + ");
            let blanks: Vec<_> = dice.iter().map(|die| format!("a d{}", die.len())).collect();
            let find = self.find(listed(&each(" "), "and"), &roll, search)?;
            Ok(Find {
                miss: format!("These are the faces for {}. {}", listed(&blanks, "and"), find.miss),
                ..find
            })
        };
        finds.into_iter().map(find).collect()
    }

    pub fn is_matched_by(&self, odds: &Summary) -> bool {
        let reduced = |odds: &Summary| Distribution::clone(&odds.rows).reduced();
        !odds.rows.is_cut() && !self.odds.rows.is_cut() && reduced(odds) == reduced(&self.odds)
    }

    fn find(&self, name: String, roll: &str, search: &mut Search) -> Reported<Find> {
        let mut program = Written::titled("A roll and its imitation");
        let question = program.ask("The find", roll);
        program.ask("The wish", &self.text);
        let odds = search.counter.odds(&question)?;
        let (is_exact, wish) = (self.is_matched_by(&odds), literal(&notation::excerpt(&self.text, 40)));
        let miss = if is_exact {
            format!("Every total has the same chance as on {wish}.")
        } else {
            let (low, high) = odds.rows.extremes().unwrap_or_default();
            format!(
                "Its chance to reach any target is within {} of that of {wish}. It runs from {low} to {high}, with a mean of {} against {}.",
                points(self.staircase.widest_gap(&(&*odds.rows).into(), 0)),
                format::decimal(&odds.moments.mean),
                self.odds.decimal_mean()
            )
        };
        let both = [(name.as_str(), 0, &*odds), ("The wish", 1, &self.odds)];
        let chart = rolls::chart(&format!("The find over the wish: {name}"), &both, Tail::Exactly, None);
        Ok(Find { name, is_exact, miss, chart, program })
    }
}
