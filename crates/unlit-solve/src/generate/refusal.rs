//! Why there are no more boards, in words.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Error, Request};
use unlit_core::Limit;

/// `par 7` or `a par from 7 to 9`.
pub(super) struct Pars<'a>(pub &'a RangeInclusive<u64>);

impl fmt::Display for Pars<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.start(), self.0.end()) {
            (least, most) if least == most => write!(f, "par {least}"),
            (least, most) => write!(f, "a par from {least} to {most}"),
        }
    }
}

/// `board`, `symmetric boards` or `board with one cheapest solution`.
fn noun(request: &Request, is_plural: bool) -> String {
    let symmetric = if request.symmetry.is_some() { "symmetric " } else { "" };
    let single = if request.one_solution { " with one cheapest solution" } else { "" };
    format!("{symmetric}board{}{single}", if is_plural { "s" } else { "" })
}

/// The refusal of a request that only so many boards meet.
pub(super) fn too_few(request: &Request, boards: u64, up_to_symmetry: bool) -> Error {
    let (have, are) = if boards > 1 { ("have", "are") } else { ("has", "is") };
    let what = match &request.par {
        Some(pars) => format!("{have} {}", Pars(pars)),
        None if request.unsolvable => format!("{are} unsolvable"),
        None => format!("{are} solvable"),
    };
    let apart = if up_to_symmetry { ", apart from rotations and reflections" } else { "" };
    let reason = match boards {
        0 => format!("no {} {what}", noun(request, false)),
        _ => format!("only {boards} {} {what}{apart}", noun(request, boards > 1)),
    };
    Error::Impossible { reason }
}

/// What is known when a search ends without the board that it was after.
pub(super) struct Shortfall<'a> {
    pub request: &'a Request,
    /// The boards that came out before.
    pub made: u64,
    /// Whether it is proven that there is another.
    pub is_sure: bool,
    pub highest_par: Option<u64>,
    /// No board has a higher par.
    pub ceiling: Option<u64>,
    pub limit: Option<Limit>,
}

impl From<Shortfall<'_>> for Error {
    fn from(Shortfall { request, made, is_sure, highest_par, ceiling, limit }: Shortfall) -> Self {
        let further = if made > 0 { "further " } else { "" };
        let mut reason = format!("found no {further}{}", noun(request, false));
        if request.unsolvable {
            reason += " that is unsolvable";
        }
        if let Some(pars) = &request.par {
            reason += &format!(" proven to have {}", Pars(pars));
        }
        reason += if is_sure { ", though there is one" } else { ", though there may be one" };
        if let (Some(highest), Some(pars)) = (highest_par, &request.par)
            && highest < *pars.start()
        {
            reason += &format!("; the highest par found was {highest}");
            if let Some(ceiling) = ceiling {
                reason += &format!(", and none is above {ceiling}");
            }
        }
        if let Some(limit) = limit {
            reason += &format!(" ({limit})");
        }
        Self::GaveUp { reason, limit }
    }
}
