//! The lists of a record. A huge board has millions of presses, so they are written without being gathered first.

use std::fmt;

use either::Either;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

type Items<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

/// Items that were read, or the means to go through those of an answer.
pub enum List<'a, T> {
    Read(Vec<T>),
    Borrowed(Box<dyn Fn() -> Items<'a, T> + 'a>),
}

impl<'a, T> List<'a, T> {
    pub fn of(items: impl Iterator<Item = T> + Clone + 'a) -> Self {
        Self::Borrowed(Box::new(move || Box::new(items.clone())))
    }
}

impl<'a, T> IntoIterator for List<'a, T> {
    type Item = T;
    type IntoIter = Either<std::vec::IntoIter<T>, Items<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        match self {
            Self::Read(items) => Either::Left(items.into_iter()),
            Self::Borrowed(items) => Either::Right(items()),
        }
    }
}

impl<T: Serialize> Serialize for List<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Read(items) => items.serialize(serializer),
            Self::Borrowed(items) => serializer.collect_seq(items()),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<'_, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::Read)
    }
}

impl<T: fmt::Debug> fmt::Debug for List<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(items) => items.fmt(f),
            Self::Borrowed(items) => f.debug_list().entries(items()).finish(),
        }
    }
}
