//! Packs of levels.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use unlit_core::{Answer, Goal, GoalDrawing, Rules};
use unlit_text::notation::{Entry, StateNames};
use unlit_text::read::pack::VERSION;
use unlit_text::record::{Moves, PackLevel};
use unlit_text::settings::Layer;
use unlit_text::write::write_json_rows;

/// Levels, each with its name, rules, par and solution. It is displayed as JSON, which a
/// [`Reader`](unlit_text::format::Reader) reads back.
///
/// ```
/// use unlit::format::{Entry, Options, Reader};
/// use unlit::pack::Pack;
/// use unlit::{Rules, Solver};
///
/// let level = Entry::new("22/20".parse()?, Rules::default().with_states(3))?;
/// let answer = Solver::new(&level.rules)?.solve(&level.board)?;
/// let mut pack = Pack::default();
/// pack.add_solved(level, &answer);
///
/// let text = pack.to_string();
/// let level = Reader::new(text.as_bytes(), &Options::default())?.next().unwrap()?;
/// assert_eq!((level.rules.states(), level.par), (3, Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pack {
    levels: Vec<Entry>,
}

impl Pack {
    /// Adds a level, with the par and the solution that it states.
    pub fn add(&mut self, level: Entry) {
        self.levels.push(level);
    }

    /// Adds a level with the solution of this answer, and its par if that is proven.
    pub fn add_solved(&mut self, mut level: Entry, answer: &Answer) {
        level.solution = answer.solution().map(|solution| solution.runs().collect());
        level.par = if let Answer::Optimal(solution) = answer { Some(solution.cost()) } else { None };
        let is_kept = |(key, _): &&(String, String)| key != "\"par\"" && key != "\"solution\"";
        level.level_keys = level.level_keys.map(|keys| keys.iter().filter(is_kept).cloned().collect());
        self.add(level);
    }

    /// Whether it has no level.
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    /// Puts the levels in order of rising par, with those that have none last.
    pub fn sort_by_par(&mut self) {
        self.levels.sort_by_key(|level| level.par.unwrap_or(u64::MAX));
    }
}

/// A level takes one line, so that a change to it shows as one.
impl fmt::Display for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_mixed = self
            .levels
            .windows(2)
            .any(|pair| pair[0].rules != pair[1].rules || names(&pair[0]) != names(&pair[1]));
        let shared = self.levels.first().filter(|_| !is_mixed).map_or("{}".to_owned(), rules);
        write!(f, "{{\n  \"version\": {VERSION},\n  \"rules\": {shared},\n")?;
        // Where several packs were joined, the first to have a key gives its value.
        let mut packs = Vec::from_iter(self.levels.iter().filter_map(|level| level.pack_keys.as_ref()));
        packs.dedup_by(|a, b| Arc::ptr_eq(a, b));
        let mut seen = HashSet::new();
        let mut keys = packs.into_iter().flat_map(|keys| keys.iter()).filter(|(key, _)| seen.insert(key));
        keys.try_for_each(|(key, value)| writeln!(f, "  {key}: {value},"))?;
        f.write_str("  \"levels\": [")?;
        for (index, level) in self.levels.iter().enumerate() {
            let members = [
                ("name", level.name.as_ref().map(json)),
                ("board", Some(rows(level))),
                ("par", level.par.as_ref().map(json)),
                ("solution", level.solution.as_deref().map(|moves| json(&Moves::from(moves)))),
                ("rules", is_mixed.then(|| rules(level))),
            ];
            // A par or a solution that came in a form of the user's own stays in that form.
            let own = level.level_keys.as_deref().unwrap_or_default();
            let members = members.into_iter().filter_map(|(key, value)| Some((format!("\"{key}\""), value?)));
            let members =
                members.filter(|(key, _)| own.iter().all(|(own, _)| own != key)).chain(own.iter().cloned());
            let members = members.map(|(key, value)| format!("{key}:{value}"));
            write!(f, "{}\n    {{{}}}", if index > 0 { "," } else { "" }, Vec::from_iter(members).join(","))?;
        }
        f.write_str("\n  ]\n}\n")
    }
}

/// A level with its rules as a whole file.
pub(crate) fn on_its_own(level: &Entry) -> PackLevel {
    let mut file: serde_json::Value = serde_json::from_str(&rules(level)).expect("it was just written");
    file["version"] = VERSION.into();
    let board = crate::session::rows(&level.board, names(level));
    PackLevel { name: level.name.clone(), board, par: level.par, rules: file }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the keys are strings")
}

/// The names of a level's states, unless its rules have since been given another number of states.
fn names(level: &Entry) -> Option<&StateNames> {
    level.names.as_ref().filter(|names| u32::from(names.states()) == level.rules.states())
}

fn rows(level: &Entry) -> String {
    let mut text = Vec::new();
    write_json_rows(&mut text, &level.rules, names(level), &level.board)
        .expect("writing to a vector cannot fail");
    String::from_utf8_lossy(&text).into_owned()
}

/// The keys of a rules file, where the states have names. A drawn goal is then read in those names too.
#[derive(Serialize)]
struct NamedRules {
    #[serde(flatten)]
    rest: Layer,
    symbols: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
}

fn rules(level: &Entry) -> String {
    let Some(names) = names(level).map(StateNames::all) else { return json(&Layer::of(&level.rules)) };
    let (rest, goal) = match level.rules.goal() {
        Goal::Drawn(goal) => {
            (Layer::of(&Rules::clone(&level.rules).with_goal(Goal::Off)), Some(draw(goal, names)))
        }
        Goal::All(state) => (
            Layer::of(&Rules::clone(&level.rules).with_goal(Goal::Off)),
            Some(names[*state as usize].clone()),
        ),
        _ => (Layer::of(&level.rules), None),
    };
    json(&NamedRules { rest, symbols: names.join(","), goal })
}

fn draw(GoalDrawing { shape, states }: &GoalDrawing, names: &[String]) -> String {
    let symbol = |place: Option<usize>| match place.map(|cell| states[cell - 1]) {
        Some(Some(state)) => names[state as usize].as_str(),
        Some(None) => "?",
        None => "~",
    };
    let row = |row| Vec::from_iter(shape.row(row).map(symbol)).join(",");
    Vec::from_iter((0..shape.rows()).map(row)).join("/")
}
