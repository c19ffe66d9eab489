//! Rules and a board, as a link holds them.

use unlit::format::{Options, Reader};
use unlit::verify::Replay;
use unlit::{Board, Game, Goal, Move, Order, Pattern, Rules, Shape};
use wasm_bindgen::prelude::*;

use crate::js::{Result, object};

/// The most rows and columns, and the most buttons that sit on no cell, that the page can show.
const MAX_SIDE: usize = 200;
const MAX_LOOSE_BUTTONS: usize = 1000;

/// Rules that have a shape, and a board that fits them.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Puzzle {
    pub(crate) rules: Rules,
    pub(crate) board: Board,
}

#[wasm_bindgen]
impl Puzzle {
    /// The name and the summary of every game.
    #[wasm_bindgen(unchecked_return_type = "[name: string, summary: string][]")]
    pub fn games() -> JsValue {
        object(&Game::all().iter().map(|game| [game.name(), game.summary()]).collect::<Vec<_>>())
    }

    /// Opens a link's keys: the options by their long names, and `board`. With no board, all is dark.
    pub fn open(names: Vec<String>, values: Vec<String>) -> Result<Puzzle> {
        let (mut options, mut board) = (Options::default(), None);
        for (name, value) in names.iter().zip(&values) {
            match name.as_str() {
                "board" => board = Some(value),
                _ => options.set(name, value)?,
            }
        }
        let Some(text) = board else { return Self::dark(options.rules()?) };
        let mut reader = Reader::new(text.as_bytes(), &options)?;
        match (reader.next().transpose()?, reader.next().transpose()?) {
            (Some(entry), None) => Self::new(&entry.rules, entry.board),
            _ => Err("a link holds one board".into()),
        }
    }

    /// The named game that has exactly these rules, if there is one.
    pub fn game(&self) -> Option<String> {
        Game::all().iter().find(|game| game.rules() == self.rules).map(|game| game.name().to_owned())
    }

    /// The rules, as a rules file.
    pub fn rules(&self) -> String {
        self.rules.to_json()
    }

    /// The board, as a link holds it.
    pub fn board(&self) -> String {
        // Above ten states a reader wants separators, even where every state is one digit.
        let end = if self.rules.states() > 10 { "," } else { "" };
        let place =
            |state: Option<u8>| state.map_or_else(|| format!("~{end}"), |state| format!("{state}{end}"));
        let rows: Vec<String> = self.board.rows().map(|row| row.map(place).collect()).collect();
        rows.join("/")
    }

    /// The state of each cell.
    pub fn lights(&self) -> Vec<u8> {
        self.board.states().collect()
    }

    /// The state in which each cell must end, or -1 where the goal does not say.
    pub fn goal(&self) -> Vec<i16> {
        self.wanted().into_iter().map(|state| state.map_or(-1, i16::from)).collect()
    }

    /// The cells that a press of `button` changes.
    pub fn reach(&self, button: usize) -> Result<Vec<usize>> {
        let shape = self.board.shape();
        let dark = Board::new(shape.clone(), vec![0; shape.cells()])?;
        let mut game = Replay::new(&self.rules.clone().with_order(Order::Any), dark)?;
        game.play(Move::Press(button))?;
        Ok((1..).zip(game.board().states()).filter(|&(_, state)| state != 0).map(|(cell, _)| cell).collect())
    }
}

impl Puzzle {
    pub(crate) fn new(rules: &Rules, board: Board) -> Result<Self> {
        admit(board.shape())?;
        let rules = rules.clone().with_shape(board.shape().clone());
        Replay::new(&rules, board.clone())?;
        let puzzle = Self { rules, board };
        if puzzle.has_loose_buttons() && puzzle.buttons() > MAX_LOOSE_BUTTONS {
            return Err(format!("this page shows at most {MAX_LOOSE_BUTTONS} buttons beside a board").into());
        }
        Ok(puzzle)
    }

    /// All lights off, on the rules' own shape or else the classic one.
    pub(crate) fn dark(rules: Rules) -> Result<Self> {
        let shape = rules.shape().cloned().unwrap_or_else(|| outline(&rules, 5, 5));
        admit(&shape)?;
        Self::new(&rules, Board::new(shape.clone(), vec![0; shape.cells()])?)
    }

    pub(crate) fn buttons(&self) -> usize {
        self.rules.buttons(self.board.shape())
    }

    pub(crate) fn has_loose_buttons(&self) -> bool {
        self.buttons() != self.board.shape().cells()
    }

    pub(crate) fn wanted(&self) -> Vec<Option<u8>> {
        let everywhere = |state| vec![state; self.board.shape().cells()];
        match self.rules.goal() {
            Goal::Off => everywhere(Some(0)),
            Goal::On => everywhere(Some(1)),
            Goal::Drawn(drawing) => drawing.states().collect(),
            _ => everywhere(None),
        }
    }
}

pub fn admit(shape: &Shape) -> Result<()> {
    match shape.rows().max(shape.columns()) {
        ..=MAX_SIDE => Ok(()),
        _ => Err(format!(
            "{shape} is too large for this page, which shows up to {MAX_SIDE}x{MAX_SIDE}; \
             the unlit command takes any size"
        )
        .into()),
    }
}

pub fn is_hex(rules: &Rules) -> bool {
    rules.pattern() == Some(&Pattern::Hex)
}

/// A rectangle, or for the hex pattern a hexagon, widened if its first row would be empty.
pub fn outline(rules: &Rules, rows: usize, columns: usize) -> Shape {
    let middle = rows / 2;
    match is_hex(rules) {
        true => {
            Shape::from_rows((0..rows).map(|row| vec![true; columns.max(middle + 1) - row.abs_diff(middle)]))
        }
        false => Shape::rectangle(rows, columns),
    }
}
