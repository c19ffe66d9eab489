//! Rules with a board, and the link that holds them.

use std::fmt::Display;
use std::sync::Arc;

use unlit_core::model::Puzzle;
use unlit_core::{Board, Game, Goal, Rules, Shape};
use unlit_text::format::{Entry, Kind, Options, ReadError, Reader};
use unlit_text::settings::{migrate, option_values};

/// The most rows and columns, and the most levers, that a screen can usefully show.
const MAX_SIDE: usize = 200;
pub(super) const MAX_LEVERS: usize = 1000;

/// Why something cannot be done, in a player's words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// Rules that have a shape, a board that fits them, and what the states are called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub(super) rules: Arc<Rules>,
    pub(super) board: Board,
    /// One for each state, or none. They change how a board looks, and never what it means.
    pub(super) labels: Vec<String>,
}

impl Sketch {
    pub(super) fn new(rules: Rules, board: Board, labels: Vec<String>) -> Result<Self, Refusal> {
        let shape = board.shape();
        admit(shape)?;
        let rules = rules.with_shape(shape.clone());
        if !Puzzle::for_board(&rules, &board)?.is_modular() || rules.tiles().is_some() {
            return Err(
                "this page has no tiles, end stops, walks or counters, and one number of states, up to 255"
                    .into(),
            );
        }
        if !rules.buttons_sit_on(shape) && rules.buttons(shape) > MAX_LEVERS {
            return Err(format!("this page shows at most {MAX_LEVERS} levers").into());
        }
        if !labels.is_empty() && labels.len() != rules.states() as usize {
            return Err(format!("there are {} states, but {} labels", rules.states(), labels.len()).into());
        }
        if let Some(twice) = (1..labels.len()).find(|&state| labels[..state].contains(&labels[state])) {
            return Err(format!("two states are called {}", labels[twice]).into());
        }
        Ok(Self { rules: Arc::new(rules), board, labels })
    }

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
                Err(_) => return Err("a link holds one board".into()),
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

    /// The rules.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether the two differ in nothing but their lights.
    pub fn has_rules_of(&self, other: &Self) -> bool {
        self.rules == other.rules && self.labels == other.labels
    }

    /// The state in which each cell must end, where the goal says.
    pub fn goal(&self) -> Vec<Option<u32>> {
        wanted(&self.rules, self.board.shape())
    }

    /// The named game that has these rules and looks like this.
    pub(super) fn game(&self) -> Option<Game> {
        Game::all()
            .iter()
            .copied()
            .find(|&game| game.rules() == *self.rules && labels_of(game) == self.labels)
    }

    pub(super) fn puzzle(&self) -> Puzzle {
        Puzzle::new(&self.rules, self.board.shape()).expect("a sketch is checked when it is made")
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

pub(super) fn wanted(rules: &Rules, shape: &Shape) -> Vec<Option<u32>> {
    let everywhere = |state| vec![state; shape.cells()];
    match rules.goal() {
        Goal::Off | Goal::Fewest => everywhere(Some(0)),
        Goal::On => everywhere(Some(1)),
        Goal::All(state) => everywhere(Some(*state)),
        Goal::Same => everywhere(None),
        Goal::Drawn(drawing) => drawing.states().collect(),
    }
}

/// The names that the option `symbols` gives the states.
pub(super) fn symbols_of(options: &Options) -> Option<Vec<String>> {
    options.state_names().map(|names| names.all().to_vec())
}

/// How a game shows its states, in the order that presses go through them.
pub(super) fn labels_of(game: Game) -> Vec<String> {
    let labels: &[&str] = match game.name() {
        "2000" => &["off", "red", "green"],
        "alien-tiles" => &["red", "green", "blue", "purple"],
        "arrow-hard" => &["1", "2"],
        "arrow-expert" => &["1", "2", "3", "4", "5", "6"],
        _ => &[],
    };
    labels.iter().map(|&label| label.to_owned()).collect()
}

/// The dark board of rules that have a shape.
pub(super) fn dark_board(rules: &Rules) -> Result<Board, Refusal> {
    let shape = rules.shape().ok_or(unlit_core::Error::NoShape)?;
    admit(shape)?;
    Ok(Board::new(shape.clone(), vec![0; shape.cells()])?)
}

/// Refuses a shape that is too large, before anything is made for each of its cells.
pub(super) fn admit(shape: &Shape) -> Result<(), Refusal> {
    if shape.rows().max(shape.columns()) <= MAX_SIDE {
        return Ok(());
    }
    let limit = format!("{MAX_SIDE}x{MAX_SIDE}");
    Err(format!(
        "{shape} is too large for this page, which shows up to {limit}; the unlit command takes any size"
    )
    .into())
}
