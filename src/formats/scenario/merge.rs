//! Saving into the text that was opened, so that its comments and layout survive.

use toml_edit::{DocumentMut, Item, Table};

use super::parse::parse;
use super::write;
use crate::document::Scenario;

/// `original` with only what differs from `scenario` changed, or else a text written afresh.
pub fn rewrite(scenario: &Scenario, original: &str) -> String {
    let new = write::document(scenario);
    let merged = || {
        let old = write::document(&parse(original, "").ok()?);
        let mut document: DocumentMut = original.parse().ok()?;
        merge(&mut document, &old, &new);
        let text = document.to_string();
        // The file may say a thing in a way that the merge did not foresee.
        (write::document(&parse(&text, "").ok()?).to_string()
            == write::document(&parse(&new.to_string(), "").ok()?).to_string())
        .then_some(text)
    };
    merged().unwrap_or_else(|| new.to_string())
}

/// Makes in `file` the edits that turn `old` into `new`.
fn merge(file: &mut Table, old: &Table, new: &Table) {
    file.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, item) in new {
        match (file.get_mut(key), old.get(key), item) {
            (_, Some(before), _) if shown(before) == shown(item) => {}
            (Some(Item::Table(own)), Some(Item::Table(before)), Item::Table(after)) => {
                merge(own, before, after);
            }
            (
                Some(Item::ArrayOfTables(own)),
                Some(Item::ArrayOfTables(before)),
                Item::ArrayOfTables(after),
            ) if own.len() == before.len() => {
                // Tables that did not change are kept whole, wherever they have moved to.
                let mut unclaimed: Vec<_> =
                    before.iter().zip(own.iter().cloned()).map(Some).collect();
                let same = |table: &Table| {
                    unclaimed.iter_mut().find_map(|slot| {
                        slot.take_if(|(before, _)| before.to_string() == table.to_string())
                    })
                };
                let kept: Vec<_> = after.iter().map(same).collect();
                let positions: Vec<_> = own.iter().map(Table::position).collect();
                own.clear();
                for (index, (table, kept)) in after.iter().zip(kept).enumerate() {
                    let mut merged = table.clone();
                    if let Some((before, as_written)) =
                        kept.or_else(|| unclaimed.get_mut(index)?.take())
                    {
                        merged = as_written;
                        merge(&mut merged, before, table);
                    }
                    merged.set_position(positions.get(index).copied().flatten());
                    own.push(merged);
                }
            }
            (Some(Item::Value(own)), _, Item::Value(after)) => {
                let comments = own.decor().clone();
                *own = after.clone();
                *own.decor_mut() = comments;
            }
            _ => file[key] = item.clone(),
        }
    }
}

fn shown(item: &Item) -> String {
    match item {
        Item::ArrayOfTables(tables) => {
            tables.iter().map(|table| table.to_string() + "\n").collect()
        }
        _ => item.to_string(),
    }
}
