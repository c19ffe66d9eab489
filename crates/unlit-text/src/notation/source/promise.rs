//! The number of boards that an input says it has.

use crate::notation::Place;
use crate::notation::error::counted;

/// A count of boards at the top of the input.
#[derive(Clone, Debug)]
pub struct Promise {
    /// With those before it, if it counts the boards of a later example.
    pub boards: u64,
    pub place: Place,
}

impl Promise {
    /// Why no board may start after so many, if that is all of them.
    pub(super) fn excess(&self, boards: u64) -> Option<String> {
        (boards == self.boards).then(|| {
let (line, announced) = (self.place.line, counted(boards, "board"));
format!("expected the end of the input, as line {line} announces {announced}, but board {} starts here", boards + 1)
})
    }
}
