//! The version that a rules file or a pack states.

use serde::Deserialize;
use serde::de::{Deserializer, Error};

/// Refuses any version but the `known` one of `what`, with a `mend` that may be empty.
pub(crate) fn check<'de, D: Deserializer<'de>>(
    json: D,
    what: &str,
    known: u64,
    mend: &str,
) -> Result<(), D::Error> {
    match u64::deserialize(json)? {
        version if version == known => Ok(()),
        other => Err(Error::custom(format!(
            "this release reads {what} of version {known}, not version {other}{mend}"
        ))),
    }
}
