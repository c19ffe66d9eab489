//! The rules part by part, as a form shows them, and in words.

use serde::Serialize;

use super::sketch::{MAX_LEVERS, Refusal, Sketch};
use unlit_core::model::{Controls, Puzzle};
use unlit_core::{Button, Goal, Order, Pattern, Wrap};
use unlit_text::settings::words::{GOALS, ORDERS, PATTERNS, WRAPS, name_of};

/// A pattern is drawn on a grid that reaches at least this far from its middle, and on none beyond the most.
const STENCIL_REACH: (isize, isize) = (2, 4);

/// The value of each field of a form. Words are those of the options, or else `drawn` or `wired`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "most fields are the options of the same names")]
pub struct Form {
    pub game: Option<&'static str>,
    pub rows: usize,
    pub columns: usize,
    pub states: u32,
    pub labels: Vec<String>,
    pub pattern: &'static str,
    /// What a press changes around its own cell, where a small drawing can show that.
    pub stencil: Option<Vec<Vec<bool>>>,
    pub wrap: &'static str,
    pub goal: &'static str,
    pub order: &'static str,
    pub press_cost: u32,
    pub hold_cost: Option<u32>,
    pub fit: bool,
    pub no_self: bool,
    pub both_ways: bool,
    pub buttons: usize,
    /// Whether the buttons stand beside the board, and not on its cells.
    pub has_levers: bool,
    /// The buttons that cannot be pressed, for any reason.
    pub locked: Vec<usize>,
    /// A clause for each way in which the rules differ from plain Lights Out.
    pub clauses: Vec<String>,
}

/// What one button does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Lever {
    /// Its own name.
    pub name: Option<String>,
    /// Its own cost.
    pub cost: Option<u32>,
    /// Each cell that it changes, with the amount.
    pub changes: Vec<(usize, i32)>,
}

impl Sketch {
    /// The rules, part by part.
    pub fn form(&self) -> Form {
        let (rules, shape, puzzle) = (&self.rules, self.board.shape(), self.puzzle());
        let locked: Vec<_> = (1..=puzzle.buttons()).filter(|button| puzzle.is_locked(button - 1)).collect();
        Form {
            game: self.game().map(|game| game.name()),
            rows: shape.rows(),
            columns: shape.columns(),
            states: rules.states(),
            labels: self.labels.clone(),
            pattern: rules
                .pattern()
                .map_or("wired", |pattern| name_of(&PATTERNS, pattern).unwrap_or("drawn")),
            stencil: rules.pattern().and_then(stencil),
            wrap: name_of(&WRAPS, &rules.wrap()).unwrap_or_default(),
            goal: name_of(&GOALS, rules.goal()).unwrap_or("drawn"),
            order: name_of(&ORDERS, &rules.order()).unwrap_or_default(),
            press_cost: rules.press_cost(),
            hold_cost: rules.hold_cost(),
            fit: rules.fit(),
            no_self: rules.no_self(),
            both_ways: rules.both_ways(),
            buttons: puzzle.buttons(),
            has_levers: !rules.buttons_sit_on(shape),
            locked,
            clauses: self.clauses(),
        }
    }

    /// Every button, unless there are too many to list.
    pub fn levers(&self) -> Result<Vec<Lever>, Refusal> {
        let lever = |Button { changes, name, cost }| Lever { name, cost, changes };
        Ok(buttons_of(&self.puzzle())?.into_iter().map(lever).collect())
    }

    fn clauses(&self) -> Vec<String> {
        let rules = &*self.rules;
        let reach = match &rules.controls {
            Controls::Pattern(Pattern::Plus) => None,
            Controls::Pattern(Pattern::Cross) => Some("a press changes a light and the four at its corners"),
            Controls::Pattern(Pattern::King) => Some("a press changes a light and the eight around it"),
            Controls::Pattern(Pattern::Knight) => {
                Some("a press changes a light and those a knight's move away")
            }
            Controls::Pattern(Pattern::RowColumn) => Some("a press changes its whole row and column"),
            Controls::Pattern(Pattern::Lines) => Some("a lever changes one row or one column"),
            Controls::Pattern(Pattern::Hex) => Some("a press changes a light and the six around it"),
            Controls::Pattern(Pattern::Drawn(_) | Pattern::Amounts(_)) => {
                Some("a press changes a drawn pattern")
            }
            Controls::Wiring(_) | Controls::Graph(_) => Some("each button has its own lights"),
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
        let goal = match rules.goal() {
            Goal::Off => None,
            Goal::On => Some(format!("the goal is all {}", self.labels.get(1).map_or("on", String::as_str))),
            Goal::All(state) => Some(format!(
                "the goal is all {}",
                self.labels.get(*state as usize).cloned().unwrap_or(state.to_string())
            )),
            Goal::Same => Some("the goal is all the same".to_owned()),
            Goal::Fewest => Some("the goal is the fewest on".to_owned()),
            Goal::Drawn(_) => Some("the goal is drawn".to_owned()),
        };
        let fixed = [
            reach,
            wrap.filter(|_| rules.pattern().is_some()),
            rules.no_self().then_some("a press leaves its own light alone"),
            rules.fit().then_some("a press must fit on the board"),
            rules.down().then_some("a press counts down"),
            rules.both_ways().then_some("a press can go backwards"),
            (!rules.locked().is_empty()).then_some("some buttons are locked"),
            order,
        ];
        let worded = [
            (rules.states() > 2).then(|| format!("a light has {} states", rules.states())),
            (rules.press_cost() != 1).then(|| format!("a press costs {}", rules.press_cost())),
            rules.hold_cost().map(|cost| format!("a hold costs {cost}")),
            goal,
        ];
        fixed.into_iter().flatten().map(str::to_owned).chain(worded.into_iter().flatten()).collect()
    }
}

/// The buttons as a wiring that does just what they do.
pub(super) fn buttons_of(puzzle: &Puzzle) -> Result<Vec<Button>, Refusal> {
    if puzzle.buttons() > MAX_LEVERS {
        return Err(format!("at most {MAX_LEVERS} buttons can be wired by hand").into());
    }
    // A locked button has no effects, but it keeps its wires for when it is unlocked.
    let unlocked = Puzzle::new(&puzzle.rules.clone().with_locked([]).with_fit(false), &puzzle.shape);
    let effects = unlocked.as_ref().unwrap_or(puzzle).all_effects();
    let rows = puzzle.shape.rows();
    let button = |(index, effects): (usize, Vec<unlit_core::model::Effect>)| {
        let bare = Button::with_amounts(effects.iter().map(|effect| (effect.cell + 1, effect.amount)));
        match &puzzle.rules.controls {
            Controls::Wiring(buttons) => Button { changes: bare.changes, ..buttons[index].clone() },
            Controls::Pattern(Pattern::Lines) if index < rows => bare.with_name(format!("row {}", index + 1)),
            Controls::Pattern(Pattern::Lines) => bare.with_name(format!("column {}", index - rows + 1)),
            _ => bare,
        }
    };
    Ok(effects.into_iter().enumerate().map(button).collect())
}

fn stencil(pattern: &Pattern) -> Option<Vec<Vec<bool>>> {
    if matches!(pattern, Pattern::Hex | Pattern::RowColumn | Pattern::Lines) {
        return None;
    }
    let (steps, (least, most)) = (pattern.steps(), STENCIL_REACH);
    let reach = steps.iter().map(|(down, right)| down.abs().max(right.abs())).fold(least, isize::max);
    let row = |down| (-reach..=reach).map(|right| steps.contains(&(down, right))).collect();
    (reach <= most).then(|| (-reach..=reach).map(row).collect())
}
