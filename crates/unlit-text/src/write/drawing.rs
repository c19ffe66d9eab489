//! A figure as text. Brackets carry the meaning, so colour only adds to it.

use std::fmt::{self, Write};

use super::figure::{Figure, Mark, Marks};
use super::words::{times, wrap};
use crate::notation::layout::token::symbols;

/// Notes are broken to fit the usual terminal.
pub(super) const NOTE_WIDTH: usize = 76;

const BOLD: &str = "\x1b[1m";
const LIT: &str = "\x1b[1;33m";
const DARK: &str = "\x1b[2m";
const RESET: &str = "\x1b[0m";

impl Mark {
    /// Its sign in a note, and its colour.
    fn look(self) -> (&'static str, &'static str) {
        match self {
            Self::Press => ("[ ]", "\x1b[1;32m"),
            Self::Hold => ("( )", "\x1b[1;36m"),
            Self::Lock => ("| |", DARK),
            Self::Weight | Self::Left => ("< >", "\x1b[1;31m"),
            Self::Repair => (" ! ", "\x1b[1;36m"),
        }
    }
}

/// One cell as text. Marks nest around its state: `[(1)×3]×2` is pressed twice and held three times.
#[derive(Default)]
struct Field {
    before: String,
    after: String,
    style: &'static str,
}

impl Field {
    fn new(marks: &Marks) -> Self {
        let mut field = Self::default();
        if marks.is_locked {
            field.enclose(Mark::Lock, ["|", "|"], "");
        }
        if marks.holds > 0 {
            field.enclose(Mark::Hold, ["(", ")"], &times(marks.holds));
        }
        if marks.is_pressed() {
            field.enclose(Mark::Press, ["[", "]"], &marks.press_label());
        }
        if marks.weight > 0 {
            field.enclose(Mark::Weight, ["<", ">"], &times(marks.weight));
        }
        if marks.is_left {
            field.enclose(Mark::Left, ["<", ">"], "");
        }
        if marks.repairs > 0 {
            field.enclose(Mark::Repair, ["", "!"], "");
        }
        field
    }

    fn enclose(&mut self, mark: Mark, [open, close]: [&str; 2], label: &str) {
        self.before.insert_str(0, open);
        self.after.extend([close, label]);
        self.style = mark.look().1;
    }
}

/// The characters that every cell gets before its state, for it, and after it.
#[derive(Clone, Copy)]
struct Pitch {
    before: usize,
    state: usize,
    after: usize,
}

impl Pitch {
    fn total(self) -> usize {
        self.before + self.state + self.after
    }
}

impl Figure<'_> {
    /// A drawing no wider than `width`: the usual one, or failing that the presses alone, in less room.
    pub(super) fn fitted(&self, width: usize) -> Option<String> {
        let shape = self.board.shape();
        let room = width / shape.columns();
        if self.pitch().total() <= room {
            return Some(self.to_string());
        }
        let least = if shape.short_row().is_some() { 2 } else { 1 };
        let mut text = String::new();
        (room >= least && self.is_press_grid() && self.draw_presses(&mut text, room.min(2)).is_ok())
            .then_some(text)
    }

    fn pitch(&self) -> Pitch {
        let shape = self.board.shape();
        let highest = match self.rules.has_counters() {
            true => self.board.states().max().unwrap_or(0),
            false => self.rules.states().saturating_sub(1),
        };
        let digits = highest.max(1).ilog10() as usize + 1;
        let names = self.names.iter().flat_map(|names| names.all());
        let state = names.map(|name| symbols(name).count()).max().unwrap_or(digits);
        let mut pitch = Pitch { before: 1, state, after: 1 };
        // Plain presses fit that, and a huge board is spared the survey.
        let surveyed = if self.is_press_grid() { 0 } else { shape.cells() };
        for field in (0..surveyed).map(|cell| Field::new(&self.marks(cell))) {
            let ends_in_label = field.after.ends_with(|c: char| c.is_ascii_alphanumeric());
            pitch.before = pitch.before.max(field.before.len());
            pitch.after = pitch.after.max(field.after.chars().count() + usize::from(ends_in_label));
        }
        // Centred rows shift by half cells, so a cell must have an even width.
        pitch.after += shape.short_row().map_or(0, |_| pitch.total() % 2);
        pitch
    }

    fn paint(&self, line: &mut String, style: &str, text: impl fmt::Display) -> fmt::Result {
        if self.color && !style.is_empty() {
            write!(line, "{style}{text}{RESET}")
        } else {
            write!(line, "{text}")
        }
    }

    fn draw_cell(&self, line: &mut String, cell: usize, pitch: Pitch) -> fmt::Result {
        let (state, field) = (self.board.values().get(cell), Field::new(&self.marks(cell)));
        let shade = if state == 0 { DARK } else { LIT };
        pad(line, pitch.before - field.before.len());
        self.paint(line, field.style, &field.before)?;
        match (self.name(state), self.rules.states(), state) {
            (Some(name), ..) => {
                pad(line, pitch.state - symbols(name).count());
                self.paint(line, shade, name)?;
            }
            (_, 2, 0) => self.paint(line, shade, self.style.off)?,
            (_, 2, 1) => self.paint(line, shade, self.style.on)?,
            _ => self.paint(line, shade, format_args!("{state:>width$}", width = pitch.state))?,
        }
        self.paint(line, field.style, &field.after)?;
        pad(line, pitch.after - field.after.chars().count());
        Ok(())
    }

    fn draw_heading(&self, f: &mut impl Write) -> fmt::Result {
        let mut text = String::new();
        for line in self.heading() {
            self.paint(&mut text, BOLD, line)?;
            text.push('\n');
        }
        f.write_str(&text)
    }

    /// Centres each row and leaves holes blank. `draw` adds `pitch` characters for a cell.
    fn draw_rows(
        &self,
        f: &mut impl Write,
        pitch: usize,
        draw: impl Fn(&mut String, usize) -> fmt::Result,
    ) -> fmt::Result {
        let (shape, mut line) = (self.board.shape(), String::new());
        for places in (0..shape.rows()).map(|row| shape.row(row)) {
            line.clear();
            pad(&mut line, (shape.columns() - places.len()) * pitch / 2);
            for place in places {
                match place {
                    Some(number) => draw(&mut line, number - 1)?,
                    None => pad(&mut line, pitch),
                }
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn draw_presses(&self, f: &mut impl Write, pitch: usize) -> fmt::Result {
        self.draw_heading(f)?;
        self.draw_rows(f, pitch, |line, cell| match self.marks(cell).presses {
            0 => self.paint(line, DARK, format_args!("{:pitch$}", '·')),
            _ => self.paint(line, Mark::Press.look().1, format_args!("{:pitch$}", '@')),
        })?;
        writeln!(f, "@ press (there is no room to show the lights too)")?;
        self.footer().map_or(Ok(()), |line| writeln!(f, "{line}"))
    }

    fn draw_notes(&self, f: &mut impl Write) -> fmt::Result {
        let notes = self.notes();
        let indent = if notes.iter().any(|(mark, _)| mark.is_some()) { 4 } else { 0 };
        for (mark, text) in notes {
            let mut sign = String::new();
            match mark.map(Mark::look) {
                Some((symbol, style)) => self.paint(&mut sign, style, format_args!("{symbol} "))?,
                None => pad(&mut sign, indent),
            }
            writeln!(f, "{sign}{}", wrap(&text, NOTE_WIDTH).join("\n    "))?;
        }
        self.footer().map_or(Ok(()), |line| writeln!(f, "{line}"))
    }
}

impl fmt::Display for Figure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.draw_heading(f)?;
        let pitch = self.pitch();
        self.draw_rows(f, pitch.total(), |line, cell| self.draw_cell(line, cell, pitch))?;
        self.draw_notes(f)
    }
}

fn pad(line: &mut String, spaces: usize) {
    line.extend(std::iter::repeat_n(' ', spaces));
}
