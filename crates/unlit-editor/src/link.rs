//! A sketch as the keys of a link. What a link means never changes.

use std::sync::Arc;

use unlit_core::Game;
use unlit_text::format::{Entry, Kind, Options, ReadError, Reader};
use unlit_text::settings::{migrate, option_values};

use super::sketch::{Refusal, Sketch, dark_board, labels_of, symbols_of};

impl Sketch {
    /// Opens a link's keys: the options by their long names, `labels` and `board`. With no board, all is dark.
    pub fn open<'a>(keys: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, Refusal> {
        let mut options = Options::default();
        let (mut text, mut labels, mut game) = (None, None, None);
        // Restated keys go first, so that the link's own still win.
        let mut restated = Vec::new();
        let own = keys
            .into_iter()
            .filter(|(name, value)| migrate(name, value).map(|new| restated.extend(new)).is_none());
        let own = Vec::from_iter(own);
        for (name, value) in restated.iter().map(|(name, value)| (*name, value.as_str())).chain(own) {
            match name {
                "board" => text = Some(value),
                "labels" if value == "none" => labels = Some(Vec::new()),
                "labels" => labels = Some(value.split(',').map(str::to_owned).collect()),
                _ => options.set(name, value)?,
            }
            if name == "game" {
                game = Some(value.trim().parse::<Game>()?);
            }
        }
        let (rules, board) = match text {
            Some(text) => match <[_; 1]>::try_from(as_drawn(text, &mut options)?) {
                Ok([entry]) => (Arc::unwrap_or_clone(entry.rules), entry.board),
                Err(_) => return Err(Refusal::options("a link holds one board")),
            },
            None => {
                let rules = options.shaped_rules()?;
                let board = dark_board(&rules)?;
                (rules, board)
            }
        };
        let as_in_game = game.map(labels_of).filter(|labels| labels.len() == rules.states() as usize);
        Self::new(rules, board, labels.or(symbols_of(&options)).or(as_in_game).unwrap_or_default())
    }

    /// The keys that [`open`](Self::open) takes to give this sketch.
    pub fn keys(&self) -> Vec<(&'static str, String)> {
        let mut keys = option_values(&self.rules);
        let game = Game::all().iter().find(|game| game.rules() == *self.rules);
        if self.labels != game.copied().map(labels_of).unwrap_or_default() {
            keys.push((
                "labels",
                if self.labels.is_empty() { "none".to_owned() } else { self.labels.join(",") },
            ));
        }
        keys.push(("board", self.drawing()));
        keys
    }

    /// Above ten states a reader wants separators, even where every state is one digit.
    fn drawing(&self) -> String {
        let end = if self.rules.states() > 10 { "," } else { "" };
        let place =
            |state: Option<u32>| state.map_or_else(|| format!("~{end}"), |state| format!("{state}{end}"));
        let rows: Vec<String> = self.board.rows().map(|row| row.map(place).collect()).collect();
        rows.join("/")
    }
}

/// The first boards of a link's text. Links part rows with `/`, so a lone row is a whole board, even if it could be
/// folded. That is the last of its two readings.
fn as_drawn(text: &str, options: &mut Options) -> Result<Vec<Entry>, ReadError> {
    let read = |options: &Options| Reader::new(text.as_bytes(), options)?.take(2).collect::<Result<_, _>>();
    read(options).or_else(|error: ReadError| {
        let doubt = error.diagnostic().filter(|why| why.kind == Kind::TwoReadings);
        let fix = doubt.and_then(|doubt| doubt.fixes.last()).filter(|fix| fix.option == "size");
        let Some(size) = fix.and_then(|fix| fix.value.as_deref()) else { return Err(error) };
        options.set("size", size)?;
        read(options)
    })
}
