//! Simon Tatham's Flip: game IDs and save files.
//!
//! An ID is `WIDTHxHEIGHT:MATRIX,GRID`. Both are bits in hexadecimal, highest first: the matrix has a row for
//! each button, saying which cells it flips, and the grid has a 1 for each cell that is still wrong.

use super::context::Context;
use crate::notation::error::{counted, quote};
use crate::notation::layout::token::{is_digits, unquote};
use crate::notation::line::Line;
use crate::notation::source::Input;
use crate::notation::{Entry, ReadError};
use crate::settings::wiring::ButtonList;
use unlit_core::model::Puzzle;
use unlit_core::packed::Bits;
use unlit_core::{Board, Button, Rules, Shape};

const SAVE_FILE: &str = "SAVEFILE:";

/// What comes before the ID in a link to the web page, and to the Android app.
const LINKS: [&str; 2] = ["flip.html#", "sgtpuzzles:flip:"];

/// Whether a save file comes next, or a size with a description or a seed.
pub(super) fn is_next(input: &mut Input) -> Result<bool, ReadError> {
    let Some(span) = input.next_text()? else { return Ok(false) };
    let line = unescaped(input.get(span));
    let is_id = |(size, rest): (&str, &str)| {
        size.contains('x') && read_size(size).is_some() && !rest.is_empty() && !rest.contains(' ')
    };
    let is_link = LINKS.iter().any(|link| line.text.contains(link)) && !line.content().contains(' ');
    Ok(is_link
        || line.content().starts_with(SAVE_FILE)
        || id_text(&line).split_once([':', '#']).is_some_and(is_id))
}

fn id_text<'a>(line: &'a Line) -> &'a str {
    let text = unquote(line.content());
    LINKS.iter().find_map(|link| text.split_once(link)).map_or(text, |(_, id)| id)
}

/// Undoes the escapes that the marks of an ID get in a link.
fn unescaped(mut line: Line) -> Line {
    for (escape, mark) in [("%23", "#"), ("%3A", ":"), ("%3a", ":"), ("%2C", ","), ("%2c", ",")] {
        if line.text.contains(escape) {
            line.text = line.text.replace(escape, mark).into();
        }
    }
    line
}

pub(super) fn read(input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
    let Some(span) = input.peek_text()? else { return Ok(None) };
    context.start(input)?;
    let line = unescaped(input.get(span));
    let game = if line.content().starts_with(SAVE_FILE) {
        input.pass(span);
        read_save_file(input, context)?
    } else {
        let game = read_id(&line, id_text(&line))?;
        input.pass(span);
        game
    };
    let mut rules = Rules::clone(context.rules());
    if !game.is_crosses() {
        rules = rules.with_wiring(game.buttons);
    }
    context.entry_under(Board::from_digits(game.shape, game.lights.into())?, rules).map(Some)
}

struct Game {
    shape: Shape,
    buttons: Vec<Button>,
    lights: Bits,
}

impl Game {
    /// Whether every button is a plus, which has faster methods than a wiring.
    fn is_crosses(&self) -> bool {
        let Ok(plus) = Puzzle::new(&Rules::default(), &self.shape) else { return false };
        let wiring = plus
            .all_effects()
            .into_iter()
            .map(|effects| Button::new(effects.iter().map(|effect| effect.cell + 1)));
        wiring.zip(&self.buttons).all(|(plus, button)| plus == *button)
    }
}

/// `5x4`, with `c` or `r` after it for the kind of matrix, or `5` for a square. The width comes first.
fn read_size(text: &str) -> Option<Shape> {
    let size = text.strip_suffix(['c', 'r']).unwrap_or(text);
    let (columns, rows) = size.split_once('x').unwrap_or((size, size));
    let side = |digits: &str| is_digits(digits).then(|| digits.parse().unwrap_or(usize::MAX));
    Some(Shape::rectangle(side(rows)?, side(columns)?))
}

fn checked_size(line: &Line, text: &str) -> Result<Shape, ReadError> {
    let shape = read_size(text)
        .ok_or_else(|| line.error(text, format!("expected a size such as 5x5, found {}", quote(text))))?;
    shape.validate().map_err(|error| line.error(text, error))?;
    Ok(shape)
}

fn read_id(line: &Line, id: &str) -> Result<Game, ReadError> {
    match (id.split_once(':'), id.find('#')) {
        (Some((size, description)), _) => read_description(line, description, checked_size(line, size)?),
        (None, Some(seed)) => Err(line.error(
            &id[seed..],
            "this is a random seed, which only Flip can expand; copy the game ID from Game > Specific \
             on the desktop or from the link \"by game ID\" on the web, or on Android use Game > Share for a save file",
        )),
        (None, None) => Err(line.error(id, "expected a Flip game ID such as 2x2:edb7,5")),
    }
}

fn read_description(line: &Line, text: &str, shape: Shape) -> Result<Game, ReadError> {
    let (matrix, grid) = text.split_once(',').unwrap_or((text, &text[text.len()..]));
    let cells = shape.cells();
    let matrix = read_hex(line, matrix, (cells as u64).pow(2), "matrix")?;
    let lights = read_hex(line, grid, cells as u64, "grid after a comma")?;
    let mut wiring = ButtonList::default();
    for button in 0..cells {
        let reached = (1..=cells).filter(|cell| matrix.get(button * cells + cell - 1));
        wiring
            .push_changes(reached.map(|cell| (cell, 1)).collect())
            .map_err(|message| line.error(text, message))?;
    }
    Ok(Game { shape, buttons: wiring.buttons, lights })
}

fn read_hex(line: &Line, text: &str, count: u64, what: &str) -> Result<Bits, ReadError> {
    let mut bits = Bits::default();
    for (at, symbol) in text.char_indices() {
        let digit = symbol.to_digit(16).ok_or_else(|| {
            line.error(&text[at..], format!("expected a hexadecimal digit, found {symbol:?}"))
        })?;
        bits.push_word((digit.reverse_bits() >> 28).into(), 4);
    }
    if text.len() as u64 != count.div_ceil(4) {
        let (wanted, found) = (counted(count.div_ceil(4), "hexadecimal digit"), text.len());
        return Err(
            line.error(&text[found..], format!("at this size, expected a {what} of {wanted}, found {found}"))
        );
    }
    Ok(Bits::from_words(bits.words().to_vec(), count as usize))
}

/// Reads `KEY:LENGTH:VALUE` lines up to the last state, and replays those that were not undone.
fn read_save_file(input: &mut Input, context: &Context) -> Result<Game, ReadError> {
    let mut save = Save::default();
    while save.states.is_none_or(|states| save.seen + 1 < states) || save.position.is_none() {
        let Some(span) = input.peek_text()? else {
            return Err(context.mark.error("this save file ends before its last move"));
        };
        save.take(&input.get(span))?;
        input.pass(span);
    }
    match save.game {
        Some((game, _)) if save.position <= save.states => Ok(game),
        Some(_) => Err(context.mark.error("this save file's STATEPOS is past its last move")),
        None => Err(context.mark.error("this save file has no DESC line")),
    }
}

#[derive(Default)]
struct Save {
    shape: Option<Shape>,
    /// The position reached, and the lights at the start.
    game: Option<(Game, Bits)>,
    /// How many states there are, counting the start, and which of them is current.
    states: Option<u64>,
    position: Option<u64>,
    /// The moves read so far.
    seen: u64,
}

impl Save {
    fn take(&mut self, line: &Line) -> Result<(), ReadError> {
        let content = line.content();
        let mut fields = content.splitn(3, ':');
        let (Some(key), Some(_length), Some(value)) = (fields.next(), fields.next(), fields.next()) else {
            return Err(line.error(content, "expected a line of a save file, KEY:LENGTH:VALUE"));
        };
        let number = || {
            value
                .parse()
                .ok()
                .filter(|&number| number > 0)
                .ok_or_else(|| line.error(value, "expected a number from 1"))
        };
        let too_early = |needed| line.error(key, format!("expected a {needed} line above this one"));
        match key.trim_end() {
            "VERSION" if value != "1" => return Err(line.error(value, "expected a save file of version 1")),
            "GAME" if value != "Flip" => {
                return Err(
                    line.error(value, format!("expected a save file of Flip, not of {}", quote(value)))
                );
            }
            "CPARAMS" => self.shape = Some(checked_size(line, value)?),
            "DESC" => {
                let game =
                    read_description(line, value, self.shape.clone().ok_or_else(|| too_early("CPARAMS"))?)?;
                let start = game.lights.clone();
                self.game = Some((game, start));
            }
            "NSTATES" => self.states = Some(number()?),
            "STATEPOS" => self.position = Some(number()?),
            key @ ("MOVE" | "SOLVE" | "RESTART") => {
                self.seen += 1;
                let is_undone = self.seen >= self.position.ok_or_else(|| too_early("STATEPOS"))?;
                let (game, start) = self.game.as_mut().ok_or_else(|| too_early("DESC"))?;
                match key {
                    // Solving only marks the cells to press.
                    _ if is_undone || value.starts_with('S') => {}
                    "RESTART" => game.lights.clone_from(start),
                    _ => press(game, value)
                        .ok_or_else(|| line.error(value, "expected a move on the board, such as M0,2"))?,
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Makes the move `Mx,y`.
fn press(game: &mut Game, text: &str) -> Option<()> {
    let (column, row) = text.strip_prefix('M')?.split_once(',')?;
    let button = game.shape.cell_at(row.parse().ok()?, column.parse().ok()?)?;
    for &(cell, _) in &game.buttons[button].changes {
        game.lights.set(cell - 1, !game.lights.get(cell - 1));
    }
    Some(())
}
