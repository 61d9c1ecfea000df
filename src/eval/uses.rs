//! How each variable of a node is used: only as a total, for the answer to a question, or die by die.

use rustc_hash::FxHashSet;

use super::typed::{Atom, Game, Node, Op, TypedAsk, Variable, WholeOp};

#[derive(Clone, Copy)]
pub(super) enum Use<'a> {
    Total,
    /// It is the one pool of this question.
    Asked(&'a TypedAsk),
    Dice,
}

#[derive(Default)]
pub(super) struct Uses<'a> {
    all: Vec<(Variable, Use<'a>)>,
    looked_at: FxHashSet<Variable>,
    /// The games whose results are wanted die by die.
    games_looked_at: Vec<usize>,
}

/// Whether the dice of a node are wanted.
#[derive(Clone, Copy)]
enum Wanted {
    Known(bool),
    /// It is the value of this variable, whose uses have been gone through by the time that it is.
    Like(Variable),
}

impl<'a> Uses<'a> {
    /// `are_dice_wanted` says whether those of the node itself are.
    pub fn of(node: &'a Node, are_dice_wanted: bool, games: &[Game]) -> Self {
        let mut uses = Self::default();
        // The flag is set within the step of a scan, which takes a pool either whole or as its total.
        let mut to_visit = vec![(node, Wanted::Known(are_dice_wanted), false)];
        while let Some((node, wanted, is_in_step)) = to_visit.pop() {
            let is_wanted = match wanted {
                Wanted::Known(is_wanted) => is_wanted,
                Wanted::Like(variable) => uses.looks_at(variable),
            };
            let mut children = node.children().into_iter().enumerate();
            match &node.op {
                Op::Atom(atom) => uses.add(atom, is_wanted),
                Op::Call(call) => call.arguments.iter().for_each(|argument| uses.add(argument, true)),
                Op::Play(call) => {
                    let parameters = call.arguments.iter().zip(&games[call.function].parameters);
                    parameters.for_each(|(argument, parameter)| uses.add(argument, parameter.takes_dice));
                    uses.games_looked_at.extend(is_wanted.then_some(call.function));
                }
                Op::Let { variable, value, .. } => {
                    to_visit.push((value, Wanted::Like(*variable), is_in_step));
                    children.next();
                }
                Op::Whole(WholeOp::Ask(ask)) if !is_in_step && ask.pools.len() == 1 => {
                    if let Some(variable) = ask.pools[0].as_variable() {
                        uses.all.push((variable, Use::Asked(ask)));
                        uses.looked_at.insert(variable);
                        children.next();
                    }
                }
                _ => {}
            }
            let is_in_step = is_in_step || matches!(node.op, Op::Scan(_) | Op::Survey(_));
            let wanted = |place| Wanted::Known(node.wants_dice_of(place, is_wanted));
            to_visit.extend(children.map(|(place, child)| (child, wanted(place), is_in_step)));
        }
        uses
    }

    fn add(&mut self, atom: &Atom, are_dice_wanted: bool) {
        if let Some(variable) = atom.as_variable() {
            self.all.push((variable, if are_dice_wanted { Use::Dice } else { Use::Total }));
            self.looked_at.extend(are_dice_wanted.then_some(variable));
        }
    }

    pub fn of_variable(&self, variable: Variable) -> impl Iterator<Item = Use<'a>> {
        self.all.iter().filter(move |(own, _)| *own == variable).map(|(_, how)| *how)
    }

    /// The variables of which more matters than the total.
    pub fn into_looked_at(self) -> FxHashSet<Variable> {
        self.looked_at
    }

    /// Whether more of a variable matters than its total.
    pub fn looks_at(&self, variable: Variable) -> bool {
        self.looked_at.contains(&variable)
    }
}

/// Works out which pools the games of a program take and give die by die. `others` are its other bodies, each with
/// whether its dice may be wanted.
pub(super) fn mark_dice(games: &mut [Game], others: &[(&Node, bool)]) {
    let mut has_changed = !games.is_empty();
    while std::mem::take(&mut has_changed) {
        let mut wanted: Vec<_> = others
            .iter()
            .flat_map(|(node, is_wanted)| Uses::of(node, *is_wanted, games).games_looked_at)
            .collect();
        for place in 0..games.len() {
            let Uses { looked_at, games_looked_at, .. } =
                Uses::of(&games[place].node, games[place].gives_dice, games);
            wanted.extend(games_looked_at);
            for (position, parameter) in games[place].parameters.iter_mut().enumerate() {
                let takes_dice = parameter.ty.is_pool() && looked_at.contains(&Variable::Parameter(position));
                has_changed |= takes_dice && !parameter.takes_dice;
                parameter.takes_dice |= takes_dice;
            }
        }
        for game in wanted {
            let gives_dice = games[game].node.ty.is_pool();
            has_changed |= gives_dice != std::mem::replace(&mut games[game].gives_dice, gives_dice);
        }
    }
}
