//! Saving into the text that was opened, so that its comments and layout survive.

use std::collections::{HashMap, VecDeque};

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::parse::parse;
use super::write;
use crate::document::Scenario;

/// `original` with only what differs from `scenario` changed, or else a text written afresh.
pub fn rewrite(scenario: &Scenario, original: &str) -> String {
    let new = write::document(scenario);
    merged(original, &new).unwrap_or_else(|| new.to_string())
}

/// `None` if the file says a thing in a way that the merge did not foresee.
fn merged(original: &str, new: &DocumentMut) -> Option<String> {
    let in_our_words = |text: &str| parse(text, "").ok().map(|read| write::document(&read));
    let old = in_our_words(original)?;
    let mut file: DocumentMut = original.parse().ok()?;
    merge(&mut file, &old, new);
    let text = file.to_string();
    let means_the_same =
        in_our_words(&text)?.to_string() == in_our_words(&new.to_string())?.to_string();
    means_the_same.then_some(text)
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
            ) if own.len() == before.len() => merge_lists(own, before, after),
            (Some(Item::Value(own)), _, Item::Value(after)) => {
                let comments = own.decor().clone();
                *own = after.clone();
                *own.decor_mut() = comments;
            }
            _ => file[key] = item.clone(),
        }
    }
}

/// A table that did not change is kept whole, wherever it has moved to. One that did is merged
/// into the old table at its place.
fn merge_lists(file: &mut ArrayOfTables, old: &ArrayOfTables, new: &ArrayOfTables) {
    let mut unclaimed: HashMap<String, VecDeque<usize>> = HashMap::new();
    for (index, table) in old.iter().enumerate() {
        unclaimed.entry(table.to_string()).or_default().push_back(index);
    }
    let mut as_written: Vec<Option<Table>> = file.iter().cloned().map(Some).collect();
    let positions: Vec<_> = file.iter().map(Table::position).collect();
    let claim =
        |table: &Table| as_written[unclaimed.get_mut(&table.to_string())?.pop_front()?].take();
    let unchanged: Vec<Option<Table>> = new.iter().map(claim).collect();

    file.clear();
    for (index, (table, unchanged)) in new.iter().zip(unchanged).enumerate() {
        let mut merged = unchanged.unwrap_or_else(|| {
            match (as_written.get_mut(index).and_then(Option::take), old.get(index)) {
                (Some(mut own), Some(before)) => {
                    merge(&mut own, before, table);
                    own
                }
                _ => table.clone(),
            }
        });
        merged.set_position(positions.get(index).copied().flatten());
        file.push(merged);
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
