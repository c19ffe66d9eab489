//! The rules in a player's words.

use unlit_core::model::Controls;
use unlit_core::{Ends, Goal, Order, Pattern, Tile, Wrap};

use super::sketch::Sketch;

impl Sketch {
    /// A clause for each way in which the rules differ from plain Lights Out.
    pub(super) fn clauses(&self) -> Vec<String> {
        let rules = &*self.rules;
        let press = match &rules.controls {
            Controls::Pattern(Pattern::Plus) => None,
            Controls::Pattern(Pattern::Lines) => Some("a lever changes one row or one column".to_owned()),
            Controls::Pattern(pattern) => Some(format!("a press changes {}", reach(pattern))),
            Controls::Wiring(_) | Controls::Graph(_) => Some("each button has its own lights".to_owned()),
        };
        let wrap = match rules.wrap() {
            Wrap::None => None,
            Wrap::Horizontal => Some("the left and right edges meet"),
            Wrap::Vertical => Some("the top and bottom edges meet"),
            Wrap::Both => Some("opposite edges meet"),
        };
        let order = match rules.order() {
            Order::Any => None,
            Order::LitOnly => Some("only lit lights can be pressed"),
            Order::Alternate => Some("presses go lit, dark, lit and so on"),
        };
        let ends = match rules.ends() {
            Ends::Wrap => None,
            Ends::Stop => Some("no move may take a light past its first or last state"),
            Ends::Clamp => Some("a light stays at its first or last state"),
        };
        let walk = rules.walk.as_ref().map(|walk| match walk {
            Controls::Pattern(Pattern::Plus | Pattern::Hex) => "each press is beside the one before",
            Controls::Pattern(Pattern::Cross) => "each press is at a corner of the one before",
            Controls::Pattern(Pattern::King) => "each press is a king's move from the one before",
            Controls::Pattern(Pattern::Knight) => "each press is a knight's move from the one before",
            Controls::Pattern(Pattern::RowColumn) => "each press is in the row or column of the one before",
            _ => "each press is one step of a walk from the one before",
        });
        let fixed = [
            wrap.filter(|_| rules.pattern().is_some() || rules.has_walk()),
            rules.no_self().then_some("a press leaves its own light alone"),
            rules.fit().then_some("a press must fit on the board"),
            rules.down().then_some("a press counts down"),
            rules.both_ways().then_some("a press can go backwards"),
            (!rules.locked().is_empty()).then_some("some buttons are locked"),
            order,
            ends,
            walk,
            (!rules.start().is_empty()).then_some("the walk begins at a start"),
        ];
        let up_to = if rules.are_cells_alike() { "" } else { "up to " };
        let counted = [
            (rules.states() > 2).then(|| format!("a light has {up_to}{} states", rules.states())),
            (rules.press_cost() != 1).then(|| format!("a press costs {}", rules.press_cost())),
            rules.hold_cost().map(|cost| format!("a hold costs {cost}")),
        ];
        let mut clauses = Vec::from_iter(press);
        clauses.extend(fixed.into_iter().flatten().map(str::to_owned));
        clauses.extend(counted.into_iter().flatten());
        for (letter, tile) in rules.tiles().into_iter().flat_map(|tiles| tiles.legend()) {
            clauses.extend(traits(tile).into_iter().flatten().map(|words| format!("tile {letter} {words}")));
        }
        clauses.extend(self.goal_words().map(|goal| format!("the goal is {goal}")));
        clauses
    }

    fn goal_words(&self) -> Option<String> {
        let all = |state: u32, unnamed: &str| {
            format!("all {}", self.labels.get(state as usize).map_or(unnamed, String::as_str))
        };
        Some(match self.rules.goal() {
            Goal::Off => return None,
            Goal::On => all(1, "on"),
            Goal::All(state) => all(*state, &state.to_string()),
            Goal::Same => "all the same".to_owned(),
            Goal::Fewest => "the fewest on".to_owned(),
            Goal::Drawn(_) => "drawn".to_owned(),
        })
    }
}

fn reach(pattern: &Pattern) -> &'static str {
    match pattern {
        Pattern::Plus => "a light and the four beside it",
        Pattern::Cross => "a light and the four at its corners",
        Pattern::King => "a light and the eight around it",
        Pattern::Knight => "a light and those a knight's move away",
        Pattern::RowColumn => "its whole row and column",
        Pattern::Hex => "a light and the six around it",
        Pattern::Drawn(_) if pattern.steps() == [(0, 0)] => "only its own light",
        Pattern::Drawn(_) | Pattern::Amounts(_) | Pattern::Lines => "a drawn pattern",
    }
}

fn traits(tile: &Tile) -> [Option<String>; 4] {
    [
        tile.pattern.as_ref().map(|pattern| format!("changes {}", reach(pattern))),
        tile.states.map(|states| format!("has {states} states")),
        tile.cost.map(|cost| format!("costs {cost}")),
        tile.is_locked.then(|| "is locked".to_owned()),
    ]
}
