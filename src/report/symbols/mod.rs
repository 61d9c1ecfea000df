//! Dice with symbols that cancel: those of Genesys, or the visitor's own.

mod pool;
mod program;
mod reading;

use self::pool::Pool;
pub(super) use self::pool::TYPED;
use self::program::Writer;
use self::reading::Condition;
use super::calculator::tuples;
use super::counter::Counter;
use super::prose::{four_figures, literal};
use super::written::{Question, Written, plain_name};
use super::{Block, Form, Panel, Report, Reported, Sheet, rolls};
use crate::prob::Tail;
use crate::prob::format::listed;

const MORE: &str = "more";
const USUAL: &str = "usual";

/// The questions that are asked of every Genesys pool.
const GENESYS_QUESTIONS: [(&str, &str); 7] = [
    ("Success", "success"),
    ("Success with advantage", "success, advantage"),
    ("Success with threat", "success, threat"),
    ("Failure with advantage", "no success, advantage"),
    ("Failure with threat", "no success, threat"),
    ("A triumph", "triumph"),
    ("A despair", "despair"),
];

const RULES: &str = "The Genesys dice are those of its core rules, which the Star Wars role-playing games share. Failures cancel \
    successes and threats cancel advantages, one for one. A check succeeds if a success is left. A triumph also counts as a success \
    and a despair as a failure, but neither is itself cancelled.\n\nWith your own faces, `block cancels hit then crit` spends blocks \
    on hits first. A symbol can be in one such rule. It leaves out rerolls, dice that explode, symbols that are added or changed \
    after the roll, and the Force die.";

struct Page {
    program: Written,
    first: Question,
    wanted: Question,
    joint: Question,
    /// What each axis of the joint table counts.
    axes: Vec<String>,
    with_one_more: Vec<Question>,
    usual: Vec<(&'static str, Question)>,
}

impl Page {
    fn write(pool: &Pool) -> Reported<Self> {
        let usual = GENESYS_QUESTIONS.iter().filter(|_| pool.is_genesys);
        let usual = usual.map(|(label, text)| Ok((*label, reading::conditions(text, &pool.symbols)?)));
        let usual = usual.collect::<Reported<Vec<_>>>()?;
        let mut writer = Writer::new(pool);
        let label = |conditions: &[Condition]| format!("Leaves {}", plain_name(&phrase(conditions)));
        let wanted = writer.ask(&label(&pool.wanted), &pool.wanted, None);
        let first = match &pool.wanted[..] {
            [_] => wanted.clone(),
            all => writer.ask(&label(&all[..1]), &all[..1], None),
        };
        let mut tallies = writer
            .tallies_from(pool.wanted.iter().flat_map(|condition| &condition.symbols).map(String::as_str));
        tallies.truncate(2);
        let joint = writer.ask_jointly(&tallies);
        let axis = |tally: &&str| {
            writer.taken_from(tally).map_or((*tally).to_owned(), |taken| format!("{tally} − {taken}"))
        };
        let axes = tallies.iter().map(axis).collect();
        let with_one_more = pool.dice.iter().enumerate().map(|(kind, (die, _))| {
            writer.ask(&format!("With one more {} die", plain_name(&die.name)), &pool.wanted, Some(kind))
        });
        let with_one_more = with_one_more.collect();
        let usual =
            usual.iter().map(|(label, conditions)| (*label, writer.ask(label, conditions, None))).collect();
        Ok(Self { program: writer.program, first, wanted, joint, axes, with_one_more, usual })
    }
}

fn phrase(conditions: &[Condition]) -> String {
    listed(&conditions.iter().map(Condition::phrase).collect::<Vec<_>>(), "and")
}

pub(super) fn report(form: &Form, counter: &mut Counter) -> Reported<Report> {
    let pool = Pool::read(form)?;
    let page = Page::write(&pool)?;
    let mut panels = vec![Panel::open(MORE, "What one more die would add", form.deferred(MORE))];
    if pool.is_genesys {
        panels.push(Panel::open(USUAL, "The usual questions", form.deferred(USUAL)));
    }
    panels.push(Panel::of_rules(RULES));
    let answer = counter.part(|counter| answer(&pool, &page, counter));
    Ok(Report { inputs: pool.fields(form), answer, panels, errors: Vec::new() })
}

fn answer(pool: &Pool, page: &Page, counter: &mut Counter) -> Reported<Vec<Block>> {
    let (first, others) = pool.wanted.split_at(1);
    let chance = four_figures(counter.chance(&page.first)?);
    let mut lead = format!("**{chance}** of rolls leave {}", literal(&phrase(first)));
    if !others.is_empty() {
        let chance = four_figures(counter.chance(&page.wanted)?);
        lead += &format!(", and **{chance}** leave that with {}", literal(&phrase(others)));
    }
    let mut blocks = vec![Block::Lead(lead + ".")];
    let (joint, particulars) = counter.solution(&page.joint)?;
    match &page.axes[..] {
        [rows, columns] => blocks.extend(tuples::joint_map(
            "the symbols after cancelling",
            &joint,
            &particulars,
            [rows.clone(), columns.clone()],
        )),
        only => blocks.push(rolls::titled_chart(
            "The symbols after cancelling",
            &[(&only[0], 0, &joint)],
            Tail::Exactly,
            &only[0],
        )),
    }
    blocks.push(page.program.link("Open as a program"));
    Ok(blocks)
}

/// Either of the tables, which are worked out after the rest.
pub(super) fn deferred(form: &Form, part: &str, counter: &mut Counter) -> Reported<Vec<Block>> {
    let pool = Pool::read(form)?;
    let Page { wanted, with_one_more, usual, .. } = Page::write(&pool)?;
    let mut rows = Vec::new();
    if part == USUAL {
        for (label, question) in &usual {
            rows.push(((*label).into(), vec![four_figures(counter.chance(question)?)]));
        }
        return Ok(vec![Block::table("The usual questions", Sheet::new(["Result", "Chance"], rows))]);
    }
    let now = counter.chance(&wanted)?;
    for ((die, _), question) in pool.dice.iter().zip(&with_one_more) {
        let chance = counter.chance(question)?;
        rows.push((
            die.name.as_str().into(),
            vec![four_figures(chance), format!("{:+.2}", 100.0 * (chance.value() - now.value()))],
        ));
    }
    Ok(vec![
        Block::Text(format!(
            "The chance of {} is now {}.",
            literal(&phrase(&pool.wanted)),
            four_figures(now)
        )),
        Block::table(
            "What one more die would add",
            Sheet::new(["One more", "Chance", "Change, points"], rows),
        ),
    ])
}
