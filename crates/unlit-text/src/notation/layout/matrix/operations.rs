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
    let call = Some(group.callee)
        .filter(|callee| is_negation(callee) || callee.starts_with("1-") || is_changer(group.function()));
    match call.or_else(|| prefix(before, group)).or_else(|| suffix(after)) {
        Some(name) => Err(Fault::new(
            name,
            format!("{} changes the board, but code is not run; paste the result", quote(name)),
        )),
        None => Ok(()),
    }
}

fn is_changer(function: &str) -> bool {
    CHANGERS.iter().any(|changer| changer.eq_ignore_ascii_case(function.trim_end_matches('@')))
}

fn is_negation(word: &str) -> bool {
    word.trim_start_matches('.').starts_with(['~', '!'])
}

/// The operator of `~[…]`, `b = 1 - […]` or `Reverse /@ {…}`.
fn prefix<'a>(before: &[Item<'a>], group: &Group<'a>) -> Option<&'a str> {
    let token = |back: usize| match before.iter().rev().nth(back) {
        Some(Item::Token(token)) => Some(*token),
        _ => None,
    };
    let [sign, one] = [0, 1].map(|back| token(back).map(|token| token.text));
    let is_after_word = token(2).is_some_and(|token| token.kind == Kind::Word);
    let is_assigned = token(2).is_some_and(|token| token.text == "=");
    match (one, sign) {
        (_, Some("~" | "!" | ".!")) if token(1).is_none_or(|token| token.kind != Kind::Word) => sign,
        // At the start of a line and before a bare bracket, `1 -` may only number the board.
        (Some("1"), Some("-" | ".-")) if is_assigned || !group.callee.is_empty() && !is_after_word => sign,
        (_, Some("/")) if group.callee == "@" => one.filter(|function| is_changer(function)),
        (Some("/"), Some("@")) => token(2).map(|token| token.text).filter(|function| is_changer(function)),
        _ => None,
    }
}

/// The operator of `….reverse()`, `…[::-1]`, `… ^ 1` or `… == 0`.
fn suffix<'a>(after: &[Item<'a>]) -> Option<&'a str> {
    let text = |index: usize| match after.get(index) {
        Some(Item::Token(token)) => token.text,
        _ => "",
    };
    match (after.first(), [0, 1, 2].map(text)) {
        (Some(Item::Group(call)), _) => {
            let is_slice = call.open == "["
                && call.tokens().any(|token| token.text == "-1")
                && call.keys().next().is_some();
            method(call).filter(|name| is_changer(name)).or(is_slice.then_some(call.open))
        }
        (_, [sign @ "^1", ..] | [sign @ "^", "1", _] | [sign @ "=", "=", "0"]) => Some(sign),
        _ => None,
    }
}

/// The first name after the dot, if a call is a method of what stands before it.
fn method<'a>(call: &Group<'a>) -> Option<&'a str> {
    call.callee.strip_prefix('.')?.split('.').next()
}
