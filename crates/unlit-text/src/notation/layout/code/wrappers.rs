//! The calls that may stand around a literal. Each keeps it, transposes it or reshapes it.

use super::array::{self, List, Order, Sides, Value};
use crate::notation::error::quote;
use crate::notation::layout::token::{bare, is_among, is_quoted, number};
use crate::notation::layout::{Fault, Parsed};
use crate::notation::symbols::Symbols;
use crate::{Diagnostic, Kind};

/// How a call is written: `f(a)`, `a.f()` or `a.f`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Function,
    Method,
    Suffix,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    /// Its arguments are the items of a list.
    List,
    /// So are these, and each is a row or a column.
    Rows,
    Columns,
    Keep,
    /// It keeps cells that are 0 or 1, and makes 1 of any other.
    Truth,
    Transpose,
    Flatten,
    Reshape,
    /// Mathematica's: the second argument is the length of a row.
    Partition,
    /// It keeps a matrix, or fills one from a list and its sides.
    Matrix,
    /// It names the numbers modulo its argument.
    Ring,
}

const ARRAY: &str = "dtype device requires_grad copy shape index columns dim data";
const MATRIX: &str = "data dtype sparse nrow ncol nrows ncols byrow dimnames dim .Dim";

/// The names, how they are written, what they do, and the keywords that they take.
const WRAPPERS: [(&str, Style, Action, &str); 19] = [
    (
        "c vec! array! dmatrix! of asList arrayOf listOf mutableListOf intArrayOf booleanArrayOf Vector Seq List",
        Style::Function,
        Action::List,
        "",
    ),
    ("rbind", Style::Function, Action::Rows, ""),
    ("cbind", Style::Function, Action::Columns, ""),
    (
        "array Array asarray tensor Tensor as_tensor constant DataFrame arr2 fromLists",
        Style::Function,
        Action::Keep,
        ARRAY,
    ),
    (
        "list tuple print println disp display MatrixForm TableForm Grid ArrayPlot as.matrix sparse full",
        Style::Function,
        Action::Keep,
        "",
    ),
    (
        "int float double single Int Int8 Int64 UInt8 Float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 str_",
        Style::Function,
        Action::Keep,
        "",
    ),
    ("bool bool_ logical Bool BitMatrix BitArray", Style::Function, Action::Truth, ""),
    (
        "copy clone tolist toList numpy to_numpy astype to int long float contiguous cpu strip split splitlines trim",
        Style::Method,
        Action::Keep,
        "dtype",
    ),
    ("values", Style::Suffix, Action::Keep, ""),
    ("transpose Transpose t permutedims", Style::Function, Action::Transpose, ""),
    ("transpose t", Style::Method, Action::Transpose, ""),
    ("T mT '", Style::Suffix, Action::Transpose, ""),
    ("flatten ravel", Style::Method, Action::Flatten, ""),
    ("reshape ArrayReshape", Style::Function, Action::Reshape, "order shape newshape"),
    ("reshape", Style::Method, Action::Reshape, "order"),
    ("view", Style::Method, Action::Reshape, ""),
    ("Partition", Style::Function, Action::Partition, ""),
    ("matrix Matrix mat ImmutableMatrix structure", Style::Function, Action::Matrix, MATRIX),
    ("GF Zmod Integers IntegerModRing", Style::Function, Action::Ring, ""),
];

/// What may stand before a name.
const MODULES: [&str; 16] = [
    "np", "numpy", "jnp", "torch", "tf", "pd", "pandas", "sp", "sym", "sympy", "math", "ndarray", "Arrays",
    "List", "console", "JSON",
];

/// Names of types that keep every state, and of those that keep only 0 and 1.
const NUMBERS: [&str; 11] =
    ["int", "uint", "float", "long", "double", "object", "str", "ZZ", "QQ", "RR", "<U"];
const TRUTHS: [&str; 2] = ["bool", "bool_"];

pub(super) struct Argument<'a> {
    pub keyword: Option<&'a str>,
    pub value: Value<'a>,
}

/// A call. A method has its subject as its first argument.
pub(super) struct Call<'a> {
    pub name: &'a str,
    pub style: Style,
    pub arguments: Vec<Argument<'a>>,
}

/// The refusal of code that has no rule.
pub(super) fn unknown(code: &str) -> Fault<'_> {
    let why = format!("{} may change the board, and code is not run; paste what it prints", quote(code));
    Fault::of(code, Diagnostic::new(Kind::TwoReadings, why))
}

fn without_module(name: &str) -> &str {
    name.split_once('.').filter(|(module, _)| MODULES.contains(module)).map_or(name, |(_, name)| name)
}

fn find(name: &str, style: Style) -> Parsed<'_, (Action, &'static str)> {
    let is_it = |names: &str| names.split(' ').any(|known| known == without_module(name));
    let wrapper = WRAPPERS.iter().find(|wrapper| wrapper.1 == style && is_it(wrapper.0));
    wrapper.map(|&(_, _, action, keywords)| (action, keywords)).ok_or_else(|| unknown(name))
}

/// Whether what follows a name, up to `close`, is the items of a list, as in `c(1, 0)` or Julia's `Int[1 0]`.
pub(super) fn makes_list<'a>(name: &'a str, close: &str, inside: &str) -> Parsed<'a, bool> {
    let (action, _) = find(name, Style::Function)?;
    let is_type =
        close == "]" && ["Int", "UInt", "Float", "Bool"].iter().any(|start| name.starts_with(start));
    // PHP and Scala list the items of an array, where NumPy has one list.
    let has_items = matches!(name, "array" | "Array")
        && inside.trim_start().starts_with(|first: char| first.is_alphanumeric())
        && !inside.trim_start().starts_with("c(");
    Ok(is_type || has_items || matches!(action, Action::List | Action::Rows | Action::Columns))
}

/// What the arguments of a call say, besides its cells.
#[derive(Default)]
struct Said<'a> {
    values: Vec<Value<'a>>,
    sides: Vec<Option<usize>>,
    /// Whether the sides came as one list with commas, and whether they came before the cells.
    are_sides_listed: bool,
    are_sides_first: bool,
    order: Option<Order>,
    is_truth: bool,
}

impl<'a> Call<'a> {
    pub fn apply(self, symbols: &Symbols, modulus: &mut Option<(u64, &'a str)>) -> Parsed<'a, Value<'a>> {
        let (name, style) = (self.name, self.style);
        let (action, keywords) = find(name, style)?;
        let refuse = || {
            Fault::new(
                name,
                format!("{} is not read with these arguments; paste what it prints", quote(name)),
            )
        };
        let mut said = Said::default();
        for argument in self.arguments {
            let is_known =
                argument.keyword.is_none_or(|keyword| keywords.split(' ').any(|known| known == keyword));
            (is_known && said.add(argument, action, name)).then_some(()).ok_or_else(refuse)?;
        }
        let Said { mut values, sides, order, .. } = said;
        let value = match values.len() {
            1 => values.remove(0),
            // Maxima lists the rows of a matrix as its arguments.
            2.. if action == Action::Matrix && values.iter().all(|value| value.is_row(symbols)) => {
                let rows = values.into_iter().map(|value| value.into_rows(name, symbols));
                Value::Matrix(rows.collect::<Parsed<Vec<_>>>()?.concat())
            }
            _ => return Err(refuse()),
        };
        if said.is_truth || action == Action::Truth {
            check_truths(&value, name)?;
        }
        let is_r = matches!(&value, Value::List(list) if list.is_r);
        let reshape = |value: Value<'a>, sides: Sides, order| {
            array::reshaped(value.into_rows(name, symbols)?, sides, order, name).map(Value::Matrix)
        };
        match (action, &sides[..], value) {
            (Action::List, [], Value::List(list)) => Ok(Value::List(List { is_r: name == "c", ..list })),
            // R's `c` runs lists together, where the others nest them.
            (Action::List, [], value) if name != "c" => Ok(value),
            (Action::Keep | Action::Truth, [], value) | (Action::Rows, [], value @ Value::Matrix(_)) => {
                Ok(value)
            }
            (Action::Keep, &[rows, columns], Value::Matrix(cells))
                if [rows, columns] == [Some(cells.len()), Some(cells[0].len())] =>
            {
                Ok(Value::Matrix(cells))
            }
            (Action::Keep, &[rows, columns], value) if is_r => {
                reshape(value, [rows, columns], Order::Columns)
            }
            (Action::Ring, [], Value::Word(word)) => {
                *modulus =
                    Some((number(word).and_then(|size| size.try_into().ok()).ok_or_else(refuse)?, name));
                Ok(Value::Word(name))
            }
            // NumPy leaves a flat list as it is.
            (Action::Transpose, [], value @ Value::List(_))
                if name != "'" && !is_r && value.is_row(symbols) =>
            {
                Ok(value)
            }
            (Action::Transpose, [], value) | (Action::Columns, [], value @ Value::Matrix(_)) => {
                array::transposed(&value.into_rows(name, symbols)?).map(Value::Matrix)
            }
            (Action::Flatten, [], value) | (Action::Reshape, [None], value)
                if order != Some(Order::Columns) =>
            {
                Ok(Value::flat(value.into_rows(name, symbols)?.concat()))
            }
            (Action::Partition, &[columns], value @ Value::List(_)) => {
                reshape(value, [None, columns], Order::Rows)
            }
            (Action::Reshape, &[rows, columns], value) => {
                let is_by_rows = style == Style::Method || name != "reshape";
                if !is_by_rows && said.are_sides_listed && order.is_none() {
                    let why = "NumPy's reshape fills rows, and Julia's and MATLAB's fill columns; write np.reshape, or give the sides as two arguments";
                    return Err(Fault::new(name, why));
                }
                reshape(
                    value,
                    [rows, columns],
                    order.unwrap_or(if is_by_rows { Order::Rows } else { Order::Columns }),
                )
            }
            (Action::Matrix, [], Value::Word(text)) if is_quoted(text) => {
                Ok(Value::Matrix(array::of_string(text, symbols)?.rows))
            }
            (Action::Matrix, [], value @ (Value::Matrix(_) | Value::Block(_))) => Ok(value),
            (Action::Matrix, &[rows] | &[rows, _], value @ Value::List(_))
                if is_r || said.are_sides_first =>
            {
                let sides = [rows, sides.get(1).copied().flatten()];
                reshape(value, sides, order.unwrap_or(if is_r { Order::Columns } else { Order::Rows }))
            }
            (Action::Matrix, &[rows, columns], Value::Matrix(cells))
                if said.are_sides_first && rows == Some(cells.len()) =>
            {
                reshape(Value::Matrix(cells), [rows, columns], Order::Rows)
            }
            _ => Err(refuse()),
        }
    }
}

impl<'a> Said<'a> {
    /// Says whether the argument is understood.
    fn add(&mut self, Argument { keyword, value }: Argument<'a>, action: Action, name: &str) -> bool {
        let word = if let Value::Word(word) = value { bare(word) } else { "" };
        let truth =
            [("T", Order::Rows), ("TRUE", Order::Rows), ("F", Order::Columns), ("FALSE", Order::Columns)];
        let order =
            |orders: &[(&str, Order)]| orders.iter().find(|order| order.0 == word).map(|order| order.1);
        let has_sides = matches!(action, Action::Reshape | Action::Partition | Action::Matrix);
        match keyword.filter(|&keyword| keyword != "data") {
            Some("device" | "requires_grad" | "copy" | "index" | "columns" | "sparse" | "dimnames") => true,
            Some("order") => order(&[("C", Order::Rows), ("F", Order::Columns)])
                .map(|order| self.order = Some(order))
                .is_some(),
            Some("byrow") => order(&truth).map(|order| self.order = Some(order)).is_some(),
            Some("dtype") => self.add_type(word),
            Some(side @ ("nrow" | "nrows" | "ncol" | "ncols")) => {
                self.sides.resize(2, None);
                self.are_sides_first |= side.ends_with('s');
                let place = &mut self.sides[usize::from(side.starts_with("ncol"))];
                place.is_none()
                    && matches!(value.sides().as_deref(), Some(&[side]) if { *place = side; true })
            }
            Some(_) => value.sides().map(|sides| self.sides = sides).is_some(),
            None if action == Action::Matrix && self.sides.len() == 2 && order(&truth).is_some() => {
                self.order = order(&truth);
                true
            }
            None if matches!(action, Action::Keep | Action::Matrix)
                && (!self.values.is_empty() || action == Action::Matrix)
                && self.add_type(word) =>
            {
                true
            }
            None if name == "split" && word == "\\n" => true,
            None if has_sides
                && (!self.values.is_empty() && action != Action::Matrix || number(word).is_some()) =>
            {
                self.are_sides_first |= self.values.is_empty();
                self.are_sides_listed |= matches!(&value, Value::List(list) if list.has_commas);
                value.sides().map(|sides| self.sides.extend(sides)).is_some()
            }
            None => {
                self.values.push(value);
                true
            }
        }
    }

    fn add_type(&mut self, word: &str) -> bool {
        let name = without_module(word).trim_end_matches(char::is_numeric);
        self.is_truth |= TRUTHS.contains(&name);
        TRUTHS.contains(&name)
            || NUMBERS.contains(&name)
            || matches!(find(word, Style::Function), Ok((Action::Ring, _)))
    }
}

/// Refuses a cast to true and false that would change a cell.
fn check_truths<'a>(value: &Value<'a>, call: &'a str) -> Parsed<'a, ()> {
    let is_truth = |word: &&str| is_among(word, &["true", "false"]) || matches!(number(word), Some(0 | 1));
    let are_truths = match value {
        Value::Word(word) => is_truth(word),
        Value::List(list) => list.words.iter().all(is_truth),
        Value::Matrix(rows) | Value::Block(rows) => rows.iter().flatten().all(is_truth),
        Value::Boards(boards) => return boards.iter().try_for_each(|board| check_truths(board, call)),
    };
    if are_truths { Ok(()) } else { Err(unknown(call)) }
}
