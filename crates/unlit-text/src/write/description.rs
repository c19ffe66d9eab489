//! The line that says which puzzle was solved, so that an answer to another one does not pass unnoticed.

use super::figure::Figure;
use unlit_core::model::Controls;
use unlit_core::{Ends, Goal, Order, Pattern, Rules, Wrap};

impl Figure<'_> {
    /// What a press does, which way it counts, and the goal: `A press toggles a plus. Goal: all off.`
    pub(super) fn description(&self) -> String {
        let rules = self.rules;
        let states = match (rules.has_counters(), rules.are_cells_alike()) {
            (true, _) => "counters".to_owned(),
            (_, true) => format!("{} states", rules.states()),
            (_, false) => format!("up to {} states", rules.states()),
        };
        let is_toggle = rules.states() == 2 && rules.ends() == Ends::Wrap;
        let press = match (is_toggle, has_amounts(rules), rules.down()) {
            (true, ..) => format!("toggles {}", reach(rules)),
            (_, false, false) => format!("adds 1 to {} ({states})", reach(rules)),
            (_, false, true) => format!("takes 1 off {} ({states})", reach(rules)),
            (_, true, false) => format!("adds its amounts to {} ({states})", reach(rules)),
            (_, true, true) => format!("takes its amounts off {} ({states})", reach(rules)),
        };
        let clauses = [
            (rules.no_self(), "but not its own light"),
            (
                rules.wrap() != Wrap::None && (rules.pattern().is_some() || rules.has_walk()),
                "round the edges",
            ),
            (rules.tiles().is_some(), "with special tiles"),
            (rules.both_ways() && !is_toggle, "either way"),
            (rules.ends() == Ends::Stop, "never past an end"),
            (rules.ends() == Ends::Clamp, "staying at the ends"),
            (rules.order() == Order::LitOnly, "on a lit button"),
            (rules.order() == Order::Alternate, "lit and dark in turn"),
            (rules.has_walk(), "on a walk"),
        ];
        let clauses = clauses.into_iter().filter(|clause| clause.0).flat_map(|clause| [", ", clause.1]);
        format!("A press {press}{}. Goal: {}.", String::from_iter(clauses), self.goal())
    }

    fn goal(&self) -> String {
        let all = |state: u32| match (self.name(state), self.rules.states()) {
            (Some(name), _) => format!("all {name}"),
            (None, 2) => format!("all {}", if state == 0 { "off" } else { "on" }),
            (None, _) => format!("all {state}"),
        };
        match self.rules.goal() {
            Goal::Off => all(0),
            Goal::On => all(1),
            Goal::All(state) => all(*state),
            Goal::Same => "all the same".to_owned(),
            Goal::Fewest => "the fewest on".to_owned(),
            Goal::Drawn(_) => "as drawn".to_owned(),
        }
    }
}

fn reach(rules: &Rules) -> &'static str {
    match &rules.controls {
        Controls::Pattern(Pattern::Plus) => "a plus",
        Controls::Pattern(Pattern::Cross) => "a diagonal cross",
        Controls::Pattern(Pattern::King) => "a 3x3 block",
        Controls::Pattern(Pattern::Knight) => "a light and its knight's moves",
        Controls::Pattern(Pattern::RowColumn) => "its row and column",
        Controls::Pattern(Pattern::Hex) => "a light and the six around it",
        Controls::Pattern(Pattern::Lines) => "one row or column",
        Controls::Pattern(pattern) if pattern.steps() == [(0, 0)] => "its own light",
        Controls::Pattern(Pattern::Drawn(_) | Pattern::Amounts(_)) => "the drawn pattern",
        Controls::Wiring(_) => "the lights wired to it",
        Controls::Graph(_) => "a vertex and its neighbours",
    }
}

fn has_amounts(rules: &Rules) -> bool {
    let mut amounts = rules.wiring().into_iter().flatten().flat_map(|button| button.amounts());
    matches!(rules.pattern(), Some(Pattern::Amounts(_)))
        || amounts.any(|(_, amount)| !matches!(amount, 0 | 1))
}
