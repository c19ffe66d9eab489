//! The keys `tiles` and `legend` of a rules file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::draft::Draft;
use super::patterns;
use crate::notation::{Given, ReadError};
use unlit_core::{Rules, Tile, Tiles};

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected rows such as [\"..R\", \"T.L\"]")]
enum Rows {
    List(Vec<String>),
    /// With `/` or line breaks between them.
    Text(String),
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a tile, such as {\"pattern\": \"cross\", \"states\": 3}")]
struct Stated {
    #[serde(skip_serializing_if = "Option::is_none")]
    pattern: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    locked: Option<bool>,
}

pub(super) fn set_legend(draft: &mut Draft, json: &Value) -> Result<(), ReadError> {
    let mut legend = Vec::new();
    for (letter, stated) in BTreeMap::<char, Stated>::deserialize(json).map_err(ReadError::options)? {
        let mut tile = Tile::default().with_locked(stated.locked == Some(true));
        tile.pattern =
            stated.pattern.map(|text| patterns::read("pattern", Given::Text(&text), draft)).transpose()?;
        (tile.states, tile.cost) = (stated.states, stated.cost);
        legend.push((letter, tile));
    }
    draft.legend = Some(legend);
    // Tiles from a layer below may lack a letter here, and yet be about to be replaced. The last word is in `finish`.
    let _ = draft.finish_tiles();
    Ok(())
}

pub(super) fn set_tiles(draft: &mut Draft, json: &Value) -> Result<(), ReadError> {
    let rows = match Rows::deserialize(json).map_err(ReadError::options)? {
        Rows::List(rows) => rows,
        Rows::Text(text) => {
            text.split(['/', '\n']).filter(|row| !row.trim().is_empty()).map(str::to_owned).collect()
        }
    };
    let below =
        draft.rules.tiles().into_iter().flat_map(Tiles::legend).map(|(letter, tile)| (letter, tile.clone()));
    let tiles = Tiles::new(rows, draft.legend.clone().unwrap_or_else(|| below.collect()))?;
    draft.rules = std::mem::take(&mut draft.rules).with_tiles(tiles);
    Ok(())
}

impl Draft {
    /// Gives the tiles the latest legend.
    pub(super) fn finish_tiles(&mut self) -> Result<(), ReadError> {
        if let (Some(tiles), Some(legend)) = (&mut self.rules.tiles, &self.legend) {
            *tiles = Tiles::new(tiles.rows(), legend.clone())?.into();
        }
        Ok(())
    }
}

pub(super) fn tiles(rules: &Rules) -> Option<Value> {
    Some(rules.tiles()?.rows().collect())
}

pub(super) fn legend(rules: &Rules) -> Option<Value> {
    let stated = |tile: &Tile| Stated {
        pattern: tile.pattern.as_ref().map(patterns::write),
        states: tile.states,
        cost: tile.cost,
        locked: tile.is_locked.then_some(true),
    };
    serde_json::to_value(BTreeMap::from_iter(
        rules.tiles()?.legend().map(|(letter, tile)| (letter, stated(tile))),
    ))
    .ok()
}
