//! Random rules and boards, of the kinds and sizes that a person might bring.

use anyhow::Result;
use fastrand::Rng;
use unlit::verify::Replay;
use unlit::{Board, Button, Goal, GoalDrawing, Move, Order, Pattern, Rules, Shape, Wrap};

/// What the search is over. It decides the methods more than anything else does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Play {
    Presses,
    Holds,
    OrderRule,
    FewestLights,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    /// Sides of 3 to 8.
    Small,
    /// Sides of 9 to 20.
    Medium,
    /// 2 to 6 cells one way, and 21 to 200 the other.
    Long,
}

pub struct Case {
    pub play: Play,
    pub size: Size,
    /// What a press reaches.
    pub reach: &'static str,
    /// Everything about the rules, in a few words each.
    pub words: Vec<String>,
    pub rules: Rules,
    pub board: Board,
}

impl Case {
    /// The case with this number. Each is drawn on its own, so that one can be run again alone.
    pub fn numbered(number: u64) -> Result<Self> {
        let mut rng = Rng::with_seed(number);
        let play = weighted(
            &mut rng,
            [(Play::Presses, 60), (Play::Holds, 20), (Play::OrderRule, 12), (Play::FewestLights, 8)],
        );
        let size = weighted(&mut rng, [(Size::Small, 45), (Size::Medium, 35), (Size::Long, 20)]);
        // Some options cannot go together, and such rules are drawn again.
        loop {
            let mut draft = Draft { rng: &mut rng, rules: Rules::default(), words: Vec::new() };
            let reach = draft.choose_layout(size);
            draft.choose_options(play);
            let Draft { rules, words, .. } = draft;
            if rules.validate().is_ok() {
                let board = board(&mut rng, &rules)?;
                return Ok(Self { play, size, reach, words, rules, board });
            }
        }
    }
}

struct Draft<'a> {
    rng: &'a mut Rng,
    rules: Rules,
    words: Vec<String>,
}

impl Draft<'_> {
    fn add(&mut self, words: impl Into<String>, change: impl FnOnce(Rules) -> Rules) {
        self.rules = change(self.rules.clone());
        self.words.push(words.into());
    }

    fn percent(&mut self, chance: u32) -> bool {
        self.rng.u32(..100) < chance
    }

    /// The shape, and what a press reaches.
    fn choose_layout(&mut self, size: Size) -> &'static str {
        let rng = &mut *self.rng;
        let (rows, columns) = match size {
            Size::Small | Size::Medium => {
                let sides = if size == Size::Small { 3..=8 } else { 9..=20 };
                let rows = rng.usize(sides.clone());
                (rows, if rng.bool() { rows } else { rng.usize(sides) })
            }
            Size::Long if rng.bool() => (rng.usize(2..=6), rng.usize(21..=200)),
            Size::Long => (rng.usize(21..=200), rng.usize(2..=6)),
        };
        let reach = weighted(
            rng,
            [
                ("plus", 40),
                ("king", 12),
                ("cross", 6),
                ("knight", 6),
                ("hex", 5),
                ("drawn", 8),
                ("row-column", 8),
                ("lines", 4),
                ("graph", 6),
                ("wiring", 5),
            ],
        );
        // On a hexagonal board every other row is a cell shorter.
        let row_len = |row: usize| columns - usize::from(reach == "hex" && row % 2 == 1);
        let has_holes = rng.u32(..100) < 12;
        let mut is_cell = |_| !has_holes || rng.u32(..10) > 0;
        let shape =
            Shape::from_rows((0..rows).map(|row| (0..row_len(row)).map(&mut is_cell).collect::<Vec<_>>()));
        let cells = shape.cells();
        let rules = Rules::default().with_shape(shape);
        let drawing = (0..9).map(|at| u8::from(at == 4 || rng.bool()));
        let drawing = Board::new(Shape::rectangle(3, 3), drawing).expect("nine states");
        let mut any_cell = || rng.usize(1..=cells);
        self.rules = match reach {
            "plus" => rules,
            "king" => rules.with_pattern(Pattern::King),
            "cross" => rules.with_pattern(Pattern::Cross),
            "knight" => rules.with_pattern(Pattern::Knight),
            "hex" => rules.with_pattern(Pattern::Hex),
            "drawn" => rules.with_pattern(Pattern::Drawn(drawing)),
            "row-column" => rules.with_pattern(Pattern::RowColumn),
            "lines" => rules.with_pattern(Pattern::Lines),
            // A vertex has three neighbours on average, and a button reaches its own cell and three others.
            "graph" => rules.with_graph((0..cells * 3 / 2).map(|_| (any_cell(), any_cell()))),
            _ => rules
                .with_wiring((1..=cells).map(|own| Button::new([own, any_cell(), any_cell(), any_cell()]))),
        };
        self.words.push(format!("{rows}x{columns} {reach}"));
        self.words.extend(has_holes.then(|| "holes".into()));
        reach
    }

    fn choose_options(&mut self, play: Play) {
        let shape = self.rules.shape().expect("the layout has one").clone();
        let states = weighted(self.rng, [(2, 72), (3, 14), (4, 7), (5, 3), (6, 4)]);
        if states > 2 {
            self.add(format!("{states} states"), |rules| rules.with_states(states));
            if self.percent(20) {
                self.add("both ways", |rules| rules.with_both_ways(true));
            }
        }
        if self.percent(15) {
            self.add("torus", |rules| rules.with_wrap(Wrap::Both));
        }
        if self.percent(8) {
            let locked: Vec<_> = (1..=self.rules.buttons(&shape)).filter(|_| self.percent(10)).collect();
            self.add("locked buttons", |rules| rules.with_locked(locked));
        }
        match play {
            Play::Presses => {}
            Play::Holds => {
                let cost = weighted(self.rng, [(1, 25), (2, 40), (3, 15), (5, 10), (20, 10)]);
                self.add(format!("holds at {cost}"), |rules| rules.with_hold_cost(cost));
            }
            Play::OrderRule if self.percent(70) => {
                self.add("lit-only", |rules| rules.with_order(Order::LitOnly))
            }
            Play::OrderRule => self.add("alternate", |rules| rules.with_order(Order::Alternate)),
            Play::FewestLights => return self.add("fewest lights", |rules| rules.with_goal(Goal::Fewest)),
        }
        match weighted(self.rng, [("off", 70), ("on", 8), ("same", 10), ("free", 12)]) {
            "off" => {}
            "on" => self.add("goal on", |rules| rules.with_goal(Goal::On)),
            "same" => self.add("goal same", |rules| rules.with_goal(Goal::Same)),
            _ => {
                let free = weighted(self.rng, [(5, 1), (10, 1), (25, 1)]);
                let states: Vec<_> = (0..shape.cells()).map(|_| (!self.percent(free)).then_some(0)).collect();
                let goal = Goal::Drawn(GoalDrawing::new(shape, states));
                self.add(format!("{free}% free cells"), |rules| rules.with_goal(goal));
            }
        }
    }
}

/// Any board where every board has an answer, and otherwise one that random presses made from the goal.
fn board(rng: &mut Rng, rules: &Rules) -> Result<Board> {
    let shape = rules.shape().expect("the layout has one").clone();
    let cells = shape.cells();
    if rules.hold_cost().is_some() || *rules.goal() == Goal::Fewest {
        return Ok(Board::new(shape, (0..cells).map(|_| rng.u8(..rules.states() as u8)))?);
    }
    let unlocked = (1..=rules.buttons(&shape)).filter(|button| !rules.locked().contains(button));
    let solved = Board::new(shape, vec![u8::from(*rules.goal() == Goal::On); cells])?;
    let mut replay = Replay::new(&rules.clone().with_order(Order::Any), solved)?;
    for button in unlocked {
        for _ in 0..rng.u8(..rules.states() as u8) {
            replay.play(Move::Press(button))?;
        }
    }
    Ok(replay.board().clone())
}

fn weighted<T, const N: usize>(rng: &mut Rng, choices: [(T, u32); N]) -> T {
    let mut left = rng.u32(..choices.iter().map(|&(_, weight)| weight).sum::<u32>());
    for (choice, weight) in choices {
        if left < weight {
            return choice;
        }
        left -= weight;
    }
    unreachable!("the weights add up to more than was drawn")
}
