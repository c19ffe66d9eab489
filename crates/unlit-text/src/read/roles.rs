//! Names that say that a board is no puzzle.

use crate::notation::error::quote;
use crate::notation::layout::token::{is_among, name_words};
use crate::settings::beside;
use crate::{Diagnostic, Kind};
use unlit_core::Board;

/// What a board is, if its name or its variable says that it is no puzzle: `goal`, `solution`, or another option.
pub(super) fn role(name: &str) -> Option<&'static str> {
    const FILLERS: [&str; 10] =
        ["the", "state", "board", "grid", "matrix", "config", "configuration", "position", "array", "my"];
    let mut words = name_words(name).filter(|word| !is_among(word, &FILLERS));
    let word = words.next().filter(|_| words.all(|word| word.eq_ignore_ascii_case("pattern")))?;
    let has_filler = name_words(name).count() > 1;
    if is_among(word, &["goal", "target", "desired", "end", "solved"])
        || has_filler && word.eq_ignore_ascii_case("final")
    {
        Some("goal")
    } else if is_among(word, &["solution", "solutions", "presses", "answer", "moves", "hint", "hints"]) {
        Some("solution")
    } else {
        let option = beside::named_by(name.trim_end_matches([':', '=', ' ']));
        option.filter(|option| !option.is_common_word()).map(|option| option.name)
    }
}

/// The refusal of a board whose name has a [`role`].
pub(super) fn refuse_role(name: &str, option: &'static str, board: &Board) -> Diagnostic {
    let why = format!("the board named {} may be one more puzzle, or the {option} of another", quote(name));
    let why = Diagnostic::new(Kind::TwoReadings, why);
    match option {
        "goal" if board.shape().cells() <= 100 => {
            why.with_fix("the goal", option, board).with_fix("one more puzzle", option, "off")
        }
        "goal" => why.with_open_fix("the goal", option).with_fix("one more puzzle", option, "off"),
        _ => why.with_open_fix(format!("the {option}, which must then be taken out here"), option),
    }
}
