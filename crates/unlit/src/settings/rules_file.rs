//! The rules file: versioned JSON. The comments on its types are the text of the published schema.

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::parts::{Blame, GOALS, ORDERS, PATTERNS, Settings, WRAPS};
use super::{drawn, wiring};
use crate::model::{Controls, MAX_COST};
use crate::notation::error::choose;
use crate::notation::{ReadError, tokens};
use crate::{Button, Error, Goal, Pattern, Rules};

const VERSION: u64 = 1;

/// A file is parsed whole, into as much as twelve times its size.
const MAX_FILE: usize = 32 << 20;

/// The rules of a toggle puzzle. Every key but the version may be left out.
#[derive(Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(title = "Unlit rules"))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    /// Where an editor finds this schema.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    schema: Option<String>,
    /// The version of this format.
    #[cfg_attr(test, schemars(range(min = 1, max = VERSION)))]
    version: u64,
    /// A named game, whose parts the other keys replace.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    /// ROWSxCOLUMNS, such as 5x5. Not with a shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<String>,
    /// A drawing of any board of the shape, such as 000/0~0/000.
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<String>,
    /// plus, cross, king, knight, row-column, hex, or a drawing with odd sides. Not with a wiring or a graph.
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
    /// Which opposite edges meet.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(extend("enum" = WRAPS.map(|wrap| wrap.0))))]
    wrap: Option<String>,
    /// How many states a cell cycles through.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(range(min = 2)))]
    states: Option<u8>,
    /// off, on, same, or a drawing in which ? is any state.
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
    /// The cost of pressing a button that has no cost of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(range(max = MAX_COST)))]
    press_cost: Option<u32>,
    /// The cost of changing one cell alone. Without it, or a game that has it, there are no holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(range(max = MAX_COST)))]
    hold_cost: Option<u32>,
    /// Which buttons may be pressed next.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(extend("enum" = ORDERS.map(|order| order.0))))]
    order: Option<String>,
    /// The buttons, each a list of cells or an object. Cells count from 1 in reading order.
    #[serde(skip_serializing_if = "Option::is_none")]
    wiring: Option<Vec<Wire>>,
    /// Edges between cells. A press changes a cell and its neighbours.
    #[serde(skip_serializing_if = "Option::is_none")]
    graph: Option<Vec<(usize, usize)>>,
}

/// A button.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
enum Wire {
    /// The cells to which a press adds 1.
    Cells(#[cfg_attr(test, schemars(inner(range(min = 1))))] Vec<usize>),
    Described(Box<Description>),
}

/// A button with a name, a cost or amounts of its own.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Description {
    /// What drawings and JSON call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// The cells that a press changes.
    #[cfg_attr(test, schemars(inner(range(min = 1))))]
    cells: Vec<usize>,
    /// What a press adds to each of those cells, if not 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    amounts: Option<Vec<u8>>,
    /// The cost of a press.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(range(max = MAX_COST)))]
    cost: Option<u32>,
}

/// Read before the rest, so that a newer file is refused for its version and not for a new key.
#[derive(Deserialize)]
#[serde(expecting = "an object such as {\"version\": 1, \"size\": \"5x5\"}")]
struct Versioned {
    #[serde(rename = "version", deserialize_with = "known_version")]
    _version: (),
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u64::deserialize(deserializer)? {
        VERSION => Ok(()),
        other => Err(de::Error::custom(format!(
            "this release reads rules of version {VERSION}, not version {other}"
        ))),
    }
}

impl Rules {
    /// Reads a rules file. Like all rules, the result is validated when it is used.
    ///
    /// ```
    /// use unlit::Rules;
    ///
    /// let rules = Rules::from_json(r#"{"version": 1, "size": "4x4", "hold-cost": 2}"#)?;
    /// assert_eq!(rules, Rules::grid(4, 4).with_hold_cost(2));
    /// assert_eq!(Rules::from_json(&rules.to_json())?, rules);
    /// # Ok::<(), unlit::format::ReadError>(())
    /// ```
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        if text.len() > MAX_FILE {
            return Err(ReadError::Options(format!(
                "a rules file may be at most {} MiB long",
                MAX_FILE >> 20
            )));
        }
        tokens::parse_text::<Versioned>(text)?;
        let settings = tokens::parse_text::<File>(text)?.into_settings();
        settings
            .and_then(|settings| settings.apply(Self::default()))
            .map_err(|(key, error)| tokens::error_at_key(text, key, error))
    }

    /// Writes a rules file on one line, leaving out the defaults.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&File::from(self)).expect("the keys are strings")
    }
}

impl File {
    fn into_settings(self) -> Result<Settings, Blame> {
        let buttons = self.wiring.as_deref().unwrap_or_default();
        let links = buttons.iter().map(|wire| wire.cells().len()).sum();
        wiring::check_size(buttons.len(), links).map_err(|why| ("wiring", ReadError::Options(why)))?;
        let states = |states| if states >= 2 { Ok(states) } else { Err(Error::TooFewStates { states }) };
        let cost = |cost| if cost <= MAX_COST { Ok(cost) } else { Err(Error::CostTooHigh { cost }) };
        Ok(Settings {
            game: read("game", self.game, |name| name.parse())?,
            size: read("size", self.size, |size| drawn::size(&size))?,
            shape: self.shape,
            pattern: self.pattern,
            wiring: self.wiring.map(|wires| wires.into_iter().map(Button::from).collect()),
            graph: self.graph.map(Into::into),
            wrap: read("wrap", self.wrap, |name| choose("the wrap", &name, &WRAPS))?,
            states: read("states", self.states, states)?,
            goal: self.goal,
            press_cost: read("press-cost", self.press_cost, cost)?,
            hold_cost: read("hold-cost", self.hold_cost, cost)?.map(Some),
            order: read("order", self.order, |name| choose("the order", &name, &ORDERS))?,
            ..Settings::default()
        })
    }
}

/// The meaning of a key's value, if the file has that key.
fn read<V, T, E: Into<ReadError>>(
    key: &'static str,
    value: Option<V>,
    meaning: impl FnOnce(V) -> Result<T, E>,
) -> Result<Option<T>, Blame> {
    value.map(meaning).transpose().map_err(|error| (key, error.into()))
}

impl From<&Rules> for File {
    fn from(rules: &Rules) -> Self {
        let mut file = Self {
            version: VERSION,
            wrap: name_unless_first(&WRAPS, &rules.wrap),
            states: Some(rules.states).filter(|&states| states != 2),
            goal: name_unless_first(&GOALS, &rules.goal),
            press_cost: Some(rules.press_cost).filter(|&cost| cost != 1),
            hold_cost: rules.hold_cost,
            order: name_unless_first(&ORDERS, &rules.order),
            ..Self::default()
        };
        match &rules.shape {
            Some(shape) if shape.is_rectangle() => file.size = Some(shape.to_string()),
            shape => file.shape = shape.as_ref().map(|shape| drawn::draw(shape, false, |_| "0".to_owned())),
        }
        match &rules.controls {
            Controls::Pattern(Pattern::Drawn(drawing)) => file.pattern = Some(drawing.to_string()),
            Controls::Pattern(pattern) => file.pattern = name_unless_first(&PATTERNS, pattern),
            Controls::Wiring(buttons) => file.wiring = Some(buttons.iter().map(Wire::from).collect()),
            Controls::Graph(edges) => file.graph = Some(edges.to_vec()),
        }
        if let Goal::Drawn(drawing) = &rules.goal {
            let symbol = |cell| match drawing.states.get(cell) {
                Some(Some(state)) => u8::to_string(state),
                _ => "?".to_owned(),
            };
            file.goal = Some(drawn::draw(&drawing.shape, rules.states > 10, symbol));
        }
        file
    }
}

/// The first choice is the default.
fn name_unless_first<T: PartialEq>(choices: &[(&str, T)], value: &T) -> Option<String> {
    choices[1..].iter().find(|choice| choice.1 == *value).map(|choice| choice.0.to_owned())
}

impl Wire {
    fn cells(&self) -> &[usize] {
        match self {
            Self::Cells(cells) => cells,
            Self::Described(description) => &description.cells,
        }
    }
}

impl From<&Button> for Wire {
    fn from(button: &Button) -> Self {
        let (cells, amounts): (_, Vec<_>) = button.changes.iter().copied().unzip();
        let amounts = amounts.iter().any(|&amount| amount != 1).then_some(amounts);
        match (button.name.clone(), amounts, button.cost) {
            (None, None, None) => Self::Cells(cells),
            (name, amounts, cost) => Self::Described(Box::new(Description { name, cells, amounts, cost })),
        }
    }
}

impl From<Wire> for Button {
    fn from(wire: Wire) -> Self {
        let Description { name, cells, amounts, cost } = match wire {
            Wire::Cells(cells) => return Self::new(cells),
            Wire::Described(description) => *description,
        };
        let amounts = amounts.into_iter().flatten().chain(std::iter::repeat(1));
        Self { name, cost, ..Self::with_amounts(cells.into_iter().zip(amounts)) }
    }
}

/// By hand, since a derived untagged enum would hide which key is wrong, and where.
impl<'de> Deserialize<'de> for Wire {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WireVisitor)
    }
}

struct WireVisitor;

impl<'de> Visitor<'de> for WireVisitor {
    type Value = Wire;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a button: a list of cells, or an object with the key \"cells\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, cells: A) -> Result<Wire, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(cells)).map(Wire::Cells)
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Wire, A::Error> {
        let button = Description::deserialize(de::value::MapAccessDeserializer::new(keys))?;
        match &button.amounts {
            Some(amounts) if amounts.len() != button.cells.len() => {
                Err(de::Error::custom("a button needs one amount for each of its cells"))
            }
            _ => Ok(Wire::Described(Box::new(button))),
        }
    }
}

#[cfg(test)]
mod tests {
    /// To renew the schema, run this test with `UPDATE_SCHEMA=1`.
    #[test]
    fn the_published_schema_is_current() {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/rules.schema.json");
        let schema = serde_json::to_string_pretty(&schemars::schema_for!(super::File)).unwrap() + "\n";
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(&path, &schema).unwrap();
        }
        assert_eq!(std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"), schema);
    }
}
