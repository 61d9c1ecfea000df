//! Warhammer 40,000 weapons against a unit, to the models slain.

mod profiles;
mod program;

use self::profiles::Battle;
use self::program::Questions;
use super::counter::Counter;
use super::prose::four_figures;
use super::written::Written;
use super::{Block, Form, Heading, Panel, Report, Reported, Sheet, rolls};
use crate::prob::format::{self, counted, two_places};
use crate::prob::{Fraction, Summary, Tail};

const STAGES: [&str; 5] = ["Attacks", "Hits", "Wounds", "Unsaved wounds", "Damage"];

const RULES: &str = "This follows Warhammer 40,000, 10th edition. An unmodified 1 fails and a 6 is critical, and modifiers to hit and to \
    wound are held to ±1. “Fails” rerolls each roll that would fail after modifiers, which for wounds is Twin-linked. A lethal hit \
    wounds at once, but is not a critical wound. Devastating wounds allow no save, and are allocated after those of every weapon. \
    Cover adds 1 to the armour save, unless that is 3+ or better against AP 0. Each Blast weapon adds an attack for every five \
    models. Feel No Pain is rolled for each point. A wounded model takes the next wound, and damage beyond its last wound is \
    lost.\n\nFor Rapid Fire or Melta, add to the attacks or the damage. It leaves out units of mixed models, leaders, Precision, \
    single rerolls, rerolling a success in the hope of a critical, and mortal wounds from other sources.";

pub(super) fn report(form: &Form, counter: &mut Counter) -> Report {
    let battle = Battle::read(form);
    let (program, questions) = program::write(&battle);
    let mut table = Vec::new();
    let answer = counter.part(|counter| {
        let slain = counter.odds(&questions.slain)?;
        table.push(by_models(&slain));
        Ok(answer(&battle, &slain, &program))
    });
    let panels = vec![
        Panel::open("slain", "Models slain", table),
        Panel::open("funnel", "From attacks to damage", form.deferred("funnel")),
        Panel::of_rules(RULES),
    ];
    Report { inputs: battle.fields(form), answer, panels, errors: Vec::new() }
}

fn answer(battle: &Battle, slain: &Summary, program: &Written) -> Vec<Block> {
    let (models, mean) = (battle.target.models, two_places(&slain.moments.mean));
    let wipe = match slain.chance(Tail::AtLeast, models) {
        chance if chance.value() > 0.0 && chance.value() < 1e-6 => "under 0.0001%".to_owned(),
        chance => four_figures(chance),
    };
    let lead = match models {
        1 => format!("The model is slain **{wipe}** of the time."),
        _ => format!(
            "On average **{mean}** of the {models} models are slain, and **{wipe}** of the time all are."
        ),
    };
    vec![
        Block::Lead(lead),
        rolls::titled_chart(
            "The chance of each number of models slain",
            &[("Models slain", 0, slain)],
            Tail::Exactly,
            "models slain",
        ),
        program.link("Open as a program"),
    ]
}

fn by_models(slain: &Summary) -> Block {
    let row = |models: &i64| {
        let chances = [Tail::Exactly, Tail::AtLeast].map(|tail| four_figures(slain.chance(tail, *models)));
        (models.to_string().into(), chances.into())
    };
    let sheet = Sheet::new(["Slain", "Exactly", "Or more"], slain.rows.tally().outcomes().map(row));
    let foot = Some(("Mean".into(), vec![slain.decimal_mean(), String::new()]));
    Block::table("Models slain, in figures", Sheet { foot, ..sheet })
}

/// The funnel, which is worked out after the rest.
pub(super) fn deferred(form: &Form, counter: &mut Counter) -> Reported<Vec<Block>> {
    let battle = Battle::read(form);
    let (_, Questions { wounds_lost, funnels, .. }) = program::write(&battle);
    let mut columns: Vec<(Heading, Vec<Fraction>)> = Vec::new();
    for (weapon, funnel) in battle.weapons.iter().zip(&funnels) {
        let means = funnel.iter().map(|stage| counter.mean(stage));
        columns.push((weapon.name.as_str().into(), means.collect::<Reported<_>>()?));
    }
    let total = |stage: usize| columns.iter().fold(Fraction::ZERO, |sum, (_, means)| sum + &means[stage]);
    let totals: Vec<_> = (0..STAGES.len()).map(total).collect();
    let damage = totals[STAGES.len() - 1].clone();
    if columns.len() > 1 {
        columns.push(("All".into(), totals));
    }
    let rows = columns.into_iter().map(|(name, means)| (name, means.iter().map(format::decimal).collect()));
    let sheet = Sheet::new(["On average"].into_iter().chain(STAGES), rows).transposed();

    let lost = counter.odds(&wounds_lost)?;
    let sentence = format!(
        "Of {} damage after Feel No Pain, **{}** takes wounds off the unit, which has {}. The other **{}** is wasted on models that it has already slain.",
        two_places(&damage),
        two_places(&lost.moments.mean),
        counted((battle.target.models * battle.target.wounds) as u64, "wound", "wounds"),
        two_places(&wasted(&damage, &lost))
    );
    Ok(vec![
        Block::table("From attacks to damage", sheet),
        Block::Text(sentence),
        rolls::titled_chart(
            "The chance that the unit loses at least so many wounds",
            &[("Wounds lost", 1, &lost)],
            Tail::AtLeast,
            "wounds lost",
        ),
    ])
}

/// A difference that is within the rounding of the two means is no waste.
fn wasted(damage: &Fraction, lost: &Summary) -> Fraction {
    Some(damage - &lost.moments.mean).filter(|waste| waste.to_f64().value() > 1e-6).unwrap_or_default()
}
