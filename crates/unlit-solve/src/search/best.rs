//! The best answer and bound so far.

use unlit_core::packed::Digits;

/// The cheapest word found, and a cost that no word is below.
///
/// A bound above the cost would mean that a method is wrong. Nothing here hides that: the search just ends, and
/// the solver refuses the answer.
#[derive(Clone)]
pub(crate) struct Best<Word = Digits> {
    pub word: Word,
    pub cost: u64,
    pub bound: u64,
}

impl<Word> Best<Word> {
    pub fn is_proven(&self) -> bool {
        self.bound >= self.cost
    }

    /// Keeps a word only if it is strictly cheaper, so that the first of equals stays.
    pub fn offer(&mut self, cost: u64, word: impl FnOnce() -> Word) {
        if cost < self.cost {
            self.cost = cost;
            self.word = word();
        }
    }

    /// Records that no word costs less than `bound`.
    pub fn raise_bound(&mut self, bound: u64) {
        self.bound = self.bound.max(bound);
    }

    /// The same, with the word in another form.
    pub fn map<Other>(self, convert: impl FnOnce(Word) -> Other) -> Best<Other> {
        Best { word: convert(self.word), cost: self.cost, bound: self.bound }
    }
}
