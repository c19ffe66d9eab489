//! What the code around a matrix does to it. A transpose is applied. Other changes are refused, as no code is run.

use super::lexer::{Kind, Token};
use super::tree::{Group, Item};
use crate::notation::error::quote;
use crate::notation::layout::Fault;

/// Functions that swap rows and columns, or take columns.
const TRANSPOSERS: [&str; 7] =
    ["t", "transpose", "cbind", "hcat", "column_matrix", "column_stack", "permutedims"];

/// Functions that move cells or change their states.
const CHANGERS: [&str; 14] = [
    "circshift",
    "flip",
    "fliplr",
    "flipud",
    "inv",
    "inverse",
    "invert",
    "logical_not",
    "not",
    "reverse",
    "roll",
    "rot90",
    "rotl90",
    "rotr90",
];

/// Whether the call `group`, or the items after it, swap its rows and columns.
pub(super) fn is_transposed(group: &Group, after: &[Item]) -> bool {
    let is_sign = |text: &str| matches!(text, "T" | "t" | r"\top" | r"\intercal");
    let is_raised = |item: &Item| match item {
        Item::Token(token) => is_sign(token.text),
        Item::Group(braces) => braces.tokens().any(|token| is_sign(token.text)),
    };
    let is_marked = match after {
        [Item::Token(Token { kind: Kind::Word, text: "^" }), raised, ..] => is_raised(raised),
        [Item::Token(Token { kind: Kind::Word, text }), ..] => {
            matches!(*text, "'" | ".'" | ".T" | "^T" | "^t" | "ᵀ" | "Transpose")
        }
        [raised @ Item::Group(call), ..] if call.callee == "^" => is_raised(raised),
        [Item::Group(call), ..] => matches!(method(call), Some("T" | "t" | "transpose")),
        _ => false,
    };
    // A capital `T` is more likely a type.
    let function = group.function().trim_end_matches('@');
    is_marked != (function == "Transpose" || TRANSPOSERS.contains(&function))
}

/// Refuses a matrix in the call `group` if that, or an item `before` or `after` it, changes its cells.
pub(super) fn check<'a>(before: &[Item<'a>], group: &Group<'a>, after: &[Item<'a>]) -> Result<(), Fault<'a>> {
    let is_changer = |name: &&str| CHANGERS.iter().any(|changer| changer.eq_ignore_ascii_case(name));
    let word = |back: usize| match before.iter().rev().nth(back) {
        Some(Item::Token(Token { kind: Kind::Word, text })) => Some(*text),
        _ => None,
    };
    // Before a bare bracket, `1 -` may only number the board.
    let is_complement = !group.callee.is_empty() && word(1) == Some("1") && word(2).is_none();
    let next = match after.first() {
        Some(Item::Group(call)) => method(call),
        _ => None,
    };
    let operation = Some(group.callee)
        .filter(|callee| {
            callee.starts_with(['~', '!']) || callee.starts_with("1-") || is_changer(&group.function())
        })
        .or(word(0).filter(|&sign| sign == "-" && is_complement))
        .or(next.filter(is_changer));
    match operation {
        Some(name) => Err(Fault::new(
            name,
            format!("{} changes the board, but code is not run; paste the result", quote(name)),
        )),
        None => Ok(()),
    }
}

/// The first name after the dot, if a call is a method of what stands before it.
fn method<'a>(call: &Group<'a>) -> Option<&'a str> {
    call.callee.strip_prefix('.')?.split('.').next()
}
