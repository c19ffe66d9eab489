//! Answers as lines, where a button may be pressed many times.

use super::Page;
use super::phrases::{JSON_START, PHRASE};
use unlit_text::write::Output;

/// What the lines of one output are made of.
pub(super) struct CountPhrases {
    /// For each button and count, its number that many times, padded so that it is copied in one move, and the length
    /// of that text. Empty if only costs are wanted.
    presses: Vec<([u8; PHRASE], usize)>,
    states: usize,
    is_json: bool,
}

impl CountPhrases {
    pub fn new(buttons: usize, states: u8, output: Output) -> Option<Self> {
        let (states, mut presses) = (usize::from(states), Vec::new());
        for button in 1..=buttons {
            let name = match output {
                Output::Moves => format!(" {button}"),
                Output::Json => format!("{button},"),
                Output::Cost => break,
                _ => return None,
            };
            for text in (0..states).map(|count| name.repeat(count)) {
                let mut bytes = [0; PHRASE];
                bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
                presses.push((bytes, text.len()));
            }
        }
        Some(Self { presses, states, is_json: output == Output::Json })
    }

    /// Adds the line for a solution with these counts.
    pub fn print(&self, cost: u64, counts: &[u8], page: &mut Page) {
        let mut digits = itoa::Buffer::new();
        let cost = digits.format(cost).as_bytes();
        if self.is_json {
            for piece in [JSON_START, cost, br#","lower_bound":"#, cost, br#","presses":["#] {
                page.push(piece);
            }
            let written = self.paste(counts, page);
            // The last comma goes.
            page.len -= usize::from(written > 0);
            page.push(b"],\"holds\":[]}\n");
        } else {
            page.push(cost);
            self.paste(counts, page);
            page.push(b"\n");
        }
    }

    /// Returns how many bytes it wrote.
    fn paste(&self, counts: &[u8], page: &mut Page) -> usize {
        let (room, mut end) = (page.room(counts.len() * PHRASE), 0);
        for (phrases, &count) in self.presses.chunks_exact(self.states).zip(counts) {
            let (bytes, len) = &phrases[usize::from(count)];
            room[end..][..PHRASE].copy_from_slice(bytes);
            end += len;
        }
        page.len += end;
        end
    }
}
