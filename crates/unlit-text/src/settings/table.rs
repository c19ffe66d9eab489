//! Every option, once. Flags, keywords, link keys, the rules file and its schema all follow from this table.

use super::draft::Draft;
use super::setting::{Kind, Setting, Topic, Value};
use super::words::{self, ENDS, GOALS, ORDERS, PATTERNS, SEATS, WRAPS, name_unless_first};
use super::{cells, drawn, locks, patterns, tiles};
use crate::notation::error::choose;
use crate::notation::layout::row::is_reserved;
use crate::notation::layout::token::{self, normal};
use crate::notation::{Format, Given, ReadError};
use unlit_core::model::MAX_COST;
use unlit_core::{Game, Rules, Shape};

/// The options, in the order in which they are applied and written: each may depend on those above it.
pub static SETTINGS: &[Setting] = &[
    Setting {
        name: "from",
        placeholder: "FORMAT",
        help: "The format of the boards, if it is not to be recognised from their content",
        topic: Topic::Reading,
        kind: Kind::Text {
            is_choice: true,
            words: || Format::NAMED.map(Format::name).into(),
            set: |draft, name| name.parse().map(|format| draft.format = Some(format)),
            get: |_| None,
        },
    },
    Setting {
        name: "on",
        placeholder: "CHARS",
        help: "Symbols that mean on, such as O",
        topic: Topic::Reading,
        kind: Kind::Text {
            is_choice: false,
            words: Vec::new,
            set: |draft, text| symbols("on", text, &draft.off).map(|on| draft.on = on),
            get: |_| None,
        },
    },
    Setting {
        name: "off",
        placeholder: "CHARS",
        help: "Symbols that mean off",
        topic: Topic::Reading,
        kind: Kind::Text {
            is_choice: false,
            words: Vec::new,
            set: |draft, text| symbols("off", text, &draft.on).map(|off| draft.off = off),
            get: |_| None,
        },
    },
    Setting {
        name: "game",
        placeholder: "NAME",
        help: "A named game, such as classic; other options replace that part of it",
        topic: Topic::Rules,
        kind: Kind::Text {
            is_choice: false,
            words: || Game::all().iter().map(Game::name).collect(),
            set: set_game,
            get: |_| None,
        },
    },
    Setting {
        name: "legend",
        placeholder: "",
        help: "What each letter of the tiles stands for: any of a pattern, states, a cost, and locked",
        topic: Topic::Rules,
        kind: Kind::Json { set: tiles::set_legend, get: tiles::legend },
    },
    Setting {
        name: "tiles",
        placeholder: "",
        help: "The rows of the board, with . for an ordinary cell, ~ for a hole and a letter for a special one",
        topic: Topic::Rules,
        kind: Kind::Json { set: tiles::set_tiles, get: tiles::tiles },
    },
    Setting {
        name: "size",
        placeholder: "ROWSxCOLUMNS",
        help: "The size of every board, rows first, such as 5x5; by default each board has its own",
        topic: Topic::Rules,
        kind: Kind::Text {
            is_choice: false,
            words: Vec::new,
            set: |draft, text| drawn::size(text).map(|size| draft.rules.shape = Some(size)),
            get: |rules| rules.shape().filter(|shape| shape.is_rectangle()).map(Shape::to_string),
        },
    },
    Setting {
        name: "shape",
        placeholder: "DRAWING",
        help: "The shape of every board, drawn with ~ for a hole: 000/0~0/000",
        topic: Topic::Rules,
        kind: Kind::Drawing {
            has_symbols: true,
            words: Vec::new,
            set: set_shape,
            get: |rules| {
                let shape = rules.shape().filter(|shape| !shape.is_rectangle())?;
                Some(Value::Text(drawn::draw(shape, false, |_| "0".to_owned())))
            },
        },
    },
    Setting {
        name: "pattern",
        placeholder: "PATTERN",
        help: "What a press changes: plus (the default), cross, king, knight, row-column, lines, hex, \
               or a drawing such as 010/101/010, or with amounts 0,-1,0/-1,4,-1/0,-1,0",
        topic: Topic::Rules,
        kind: Kind::Drawing {
            has_symbols: true,
            words: || words::of(&PATTERNS),
            set: |draft, given| patterns::read("pattern", given, draft).map(|it| draft.set_pattern(it)),
            get: |rules| patterns::pattern(rules).map(Value::Text),
        },
    },
    Setting {
        name: "fit",
        placeholder: "",
        help: "Lock the buttons whose pattern would overhang the board; a drawn one may then have even sides",
        topic: Topic::Rules,
        kind: Kind::Switch { set: |draft, is_on| draft.rules.fit = is_on, get: Rules::fit },
    },
    Setting {
        name: "no-self",
        placeholder: "",
        help: "A press leaves its own cell alone",
        topic: Topic::Rules,
        kind: Kind::Switch { set: |draft, is_on| draft.rules.no_self = is_on, get: Rules::no_self },
    },
    Setting {
        name: "wrap",
        placeholder: "EDGES",
        help: "Which opposite edges meet",
        topic: Topic::Rules,
        kind: Kind::Text {
            is_choice: true,
            words: || words::of(&WRAPS),
            set: |draft, name| choose("the wrap", name, &WRAPS).map(|wrap| draft.rules.wrap = wrap),
            get: |rules| name_unless_first(&WRAPS, &rules.wrap),
        },
    },
    Setting {
        name: "counters",
        placeholder: "",
        help: "Cells count up and never wrap, from the board to a drawn goal, with numbers up to a billion",
        topic: Topic::Rules,
        kind: Kind::Switch {
            set: |draft, is_on| _ = draft.counters.get_or_insert(is_on),
            get: Rules::has_counters,
        },
    },
    Setting {
        name: "states",
        placeholder: "N",
        help: "How many states a cell has, from 2 (the default) to a billion, or a number for each cell: 4,7,9",
        topic: Topic::Rules,
        kind: Kind::Drawing {
            has_symbols: false,
            words: Vec::new,
            set: cells::set_states,
            get: cells::states,
        },
    },
    Setting {
        name: "symbols",
        placeholder: "LIST",
        help: "The names of the states in the order that presses go through them, such as 1,2,3 or N,E,S,W",
        topic: Topic::Rules,
        kind: Kind::Text { is_choice: false, words: Vec::new, set: cells::set_names, get: |_| None },
    },
    Setting {
        name: "down",
        placeholder: "",
        help: "A press takes its amounts off",
        topic: Topic::Rules,
        kind: Kind::Switch { set: |draft, is_on| draft.rules.down = is_on, get: Rules::down },
    },
    Setting {
        name: "ends",
        placeholder: "ENDS",
        help: "Past its first or last state a cell comes round (wrap), forbids the move (stop), or stays (clamp)",
        topic: Topic::Rules,
        kind: Kind::Text {
            is_choice: true,
            words: || words::of(&ENDS),
            set: |draft, name| choose("the ends", name, &ENDS).map(|ends| draft.rules.ends = ends),
            get: |rules| name_unless_first(&ENDS, &rules.ends),
        },
    },
    Setting {
        name: "both-ways",
        placeholder: "",
        help: "A button can also be pressed backwards, at the same cost",
        topic: Topic::Rules,
        kind: Kind::Switch { set: |draft, is_on| draft.rules.both_ways = is_on, get: Rules::both_ways },
    },
    Setting {
        name: "goal",
        placeholder: "GOAL",
        help: "What counts as solved: off (the default), on, same, fewest (lights left on), \
               one state for every cell, or a drawing in which ? is any state",
        topic: Topic::Rules,
        kind: Kind::Drawing {
            has_symbols: true,
            words: || words::of(&GOALS),
            set: cells::set_goal,
            get: |rules| cells::goal(rules).map(Value::Text),
        },
    },
    Setting {
        name: "press-cost",
        placeholder: "COST",
        help: "The cost of pressing a button that has no cost of its own; 1 by default",
        topic: Topic::Rules,
        kind: Kind::Number {
            noun: "the press cost",
            range: 0..=MAX_COST,
            set: |draft, cost| draft.rules.press_cost = cost,
            clear: None,
            get: |rules| (rules.press_cost != 1).then_some(rules.press_cost),
        },
    },
    Setting {
        name: "hold-cost",
        placeholder: "COST",
        help: "Allow holds, which change one cell alone, at this cost; none takes them away",
        topic: Topic::Rules,
        kind: Kind::Number {
            noun: "the hold cost",
            range: 0..=MAX_COST,
            set: |draft, cost| draft.rules.hold_cost = Some(cost),
            clear: Some(|rules| rules.hold_cost = None),
            get: |rules| rules.hold_cost,
        },
    },
    Setting {
        name: "order",
        placeholder: "ORDER",
        help: "Which buttons may be pressed next",
        topic: Topic::Rules,
        kind: Kind::Text {
            is_choice: true,
            words: || words::of(&ORDERS),
            set: |draft, name| choose("the order", name, &ORDERS).map(|order| draft.rules.order = order),
            get: |rules| name_unless_first(&ORDERS, &rules.order),
        },
    },
    Setting {
        name: "walk",
        placeholder: "PATTERN",
        help: "Each press is on another cell that this pattern reaches from the press before; graph means along \
               the edges",
        topic: Topic::Rules,
        kind: Kind::Drawing {
            has_symbols: true,
            words: || {
                words::of(&PATTERNS).into_iter().filter(|&name| name != "lines").chain(["graph"]).collect()
            },
            set: patterns::set_walk,
            get: |rules| patterns::walk(rules).map(Value::Text),
        },
    },
    Setting {
        name: "start",
        placeholder: "BUTTONS",
        help: "Where the first press of a walk may be, as in 7,8; by default, anywhere",
        topic: Topic::Rules,
        kind: Kind::Drawing {
            has_symbols: false,
            words: Vec::new,
            set: patterns::set_start,
            get: |rules| Value::buttons(rules.start()),
        },
    },
    Setting {
        name: "wiring",
        placeholder: "BUTTONS",
        help: "The cells that each button changes, counted from 1 in reading order: '1,3 2,3' is two buttons",
        topic: Topic::Rules,
        kind: Kind::Wiring,
    },
    Setting {
        name: "matrix",
        placeholder: "ROWS",
        help: "A row for each button, with what it adds to each cell: '1 0 -1; 0 2 1' is two buttons",
        topic: Topic::Rules,
        kind: Kind::Matrix,
    },
    Setting {
        name: "graph",
        placeholder: "FILE",
        help: "The edges of a graph, in which a press changes a vertex and its neighbours",
        topic: Topic::Rules,
        kind: Kind::Graph,
    },
    Setting {
        name: "by-cell",
        placeholder: "",
        help: "The wiring lists the buttons that reach each cell, or the matrix has a row for each cell",
        topic: Topic::Rules,
        kind: Kind::Switch { set: |draft, is_on| draft.buttons.by_cell = is_on, get: |_| false },
    },
    Setting {
        name: "cells-from",
        placeholder: "N",
        help: "Whether the numbers in the wiring count from 0 or from 1 (the default); answers count from 1",
        topic: Topic::Rules,
        kind: Kind::Number {
            noun: "the first cell's number",
            range: 0..=1,
            set: |draft, first| draft.buttons.cells_from = Some(first as usize),
            clear: None,
            get: |_| None,
        },
    },
    Setting {
        name: "graph-header",
        placeholder: "ANSWER",
        help: "Whether a graph's first line, such as N M, is a header, where it could be an edge too",
        topic: Topic::Rules,
        kind: Kind::Text {
            is_choice: true,
            words: || vec!["yes", "no"],
            set: |draft, word| {
                let answers = [("yes", true), ("no", false)];
                choose("the answer", word, &answers).map(|is_header| draft.set_graph_header(is_header))
            },
            get: |_| None,
        },
    },
    Setting {
        name: "buttons",
        placeholder: "PLACE",
        help: "Whether wired buttons sit on the cells; by default they do if there is one for each cell",
        topic: Topic::Rules,
        kind: Kind::Text {
            is_choice: true,
            words: || words::of(&SEATS),
            set: |draft, name| {
                choose("the buttons' place", name, &SEATS).map(|on| draft.rules.on_cells = Some(on))
            },
            get: |rules| {
                let (word, _) =
                    SEATS.iter().find(|(_, on_cells)| rules.buttons_on_cells() == Some(*on_cells))?;
                Some((*word).to_owned())
            },
        },
    },
    Setting {
        name: "locked",
        placeholder: "BUTTONS",
        help: "Buttons that cannot be pressed, by number as in 7,13, or drawn as in -X-/---",
        topic: Topic::Rules,
        kind: Kind::Drawing {
            has_symbols: true,
            words: Vec::new,
            set: locks::set,
            get: |rules| Value::buttons(rules.locked()),
        },
    },
    Setting {
        name: "rules",
        placeholder: "FILE",
        help: "Rules as JSON, which can also give each button a cost",
        topic: Topic::Rules,
        kind: Kind::RulesFile,
    },
];

/// Options of which only one can be given at a time, and what each of them says.
pub(super) const RIVALS: [(&[&str], &str); 2] = [
    (&["pattern", "wiring", "matrix", "graph"], "what the buttons do"),
    (&["size", "shape"], "which cells exist"),
];

/// The option with this name.
pub(super) fn find(name: &str) -> Option<&'static Setting> {
    SETTINGS.iter().find(|setting| setting.name == name)
}

fn symbols(meaning: &str, text: &str, opposites: &str) -> Result<String, ReadError> {
    let refuse = |why| Err(ReadError::options(why));
    if let Some(symbol) = text.chars().find(|&symbol| is_reserved(symbol) || symbol.is_control()) {
        refuse(format!(
            "{symbol:?} cannot mean {meaning}, as it lays out a grid; list symbols with nothing between them"
        ))
    } else if let Some(symbol) = token::symbols(text)
        .find(|symbol| token::symbols(opposites).any(|other| normal(other) == normal(symbol)))
    {
        refuse(format!("'{symbol}' cannot be both on and off"))
    } else if text.is_empty() {
        refuse(format!("give at least one symbol that means {meaning}"))
    } else {
        Ok(text.to_owned())
    }
}

fn set_game(draft: &mut Draft, name: &str) -> Result<(), ReadError> {
    draft.start_from(name.parse::<Game>()?.rules());
    Ok(())
}

fn set_shape(draft: &mut Draft, given: Given) -> Result<(), ReadError> {
    let shape = drawn::shape(given, &draft.on, &draft.off).map_err(|error| error.in_option("shape"))?;
    draft.rules.shape = Some(shape);
    Ok(())
}
