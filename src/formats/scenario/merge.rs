//! Saving into the text that was opened, so that its comments and layout survive.

use std::cmp::Reverse;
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
/// into the old table that it is most like.
fn merge_lists(file: &mut ArrayOfTables, old: &ArrayOfTables, new: &ArrayOfTables) {
    let old: Vec<&Table> = old.iter().collect();
    let new: Vec<&Table> = new.iter().collect();
    let as_written: Vec<Table> = file.iter().cloned().collect();
    file.clear();
    for (index, source) in sources(&old, &new).into_iter().enumerate() {
        let mut table = new[index].clone();
        if let Some(source) = source {
            table = as_written[source].clone();
            merge(&mut table, old[source], new[index]);
        }
        table.set_position(as_written.get(index).and_then(Table::position));
        file.push(table);
    }
}

/// For each new table, the old one that it came from.
fn sources(old: &[&Table], new: &[&Table]) -> Vec<Option<usize>> {
    let mut unclaimed: HashMap<String, VecDeque<usize>> = HashMap::new();
    for (index, table) in old.iter().enumerate() {
        unclaimed.entry(table.to_string()).or_default().push_back(index);
    }
    let claim_its_equal = |table: &&Table| unclaimed.get_mut(&table.to_string())?.pop_front();
    let mut sources: Vec<Option<usize>> = new.iter().map(claim_its_equal).collect();

    let mut old_left: Vec<usize> = unclaimed.into_values().flatten().collect();
    old_left.sort_unstable();
    let new_left: Vec<usize> = (0..new.len()).filter(|&index| sources[index].is_none()).collect();
    let likeness = |before: usize, after: usize| shared_entries(old[before], new[after]);
    if new_left.len() <= old_left.len() {
        for (after, before) in pair_in_order(&new_left, &old_left, |a, b| likeness(b, a)) {
            sources[after] = Some(before);
        }
    } else {
        for (before, after) in pair_in_order(&old_left, &new_left, likeness) {
            sources[after] = Some(before);
        }
    }
    sources
}

/// Gives each of `fewer` its likest among `more`, while leaving enough for those after it.
fn pair_in_order(
    fewer: &[usize],
    mut more: &[usize],
    likeness: impl Fn(usize, usize) -> usize,
) -> Vec<(usize, usize)> {
    /// This keeps the work in proportion to the file.
    const MOST_SKIPPED: usize = 32;
    let mut pairs = Vec::new();
    for (paired, &one) in fewer.iter().enumerate() {
        let spare = more.len() - (fewer.len() - paired);
        let skips = 0..=spare.min(MOST_SKIPPED);
        let skip = skips.min_by_key(|&skip| Reverse(likeness(one, more[skip]))).unwrap_or(0);
        pairs.push((one, more[skip]));
        more = &more[skip + 1..];
    }
    pairs
}

fn shared_entries(a: &Table, b: &Table) -> usize {
    a.iter().filter(|(key, item)| b.get(key).is_some_and(|own| shown(own) == shown(item))).count()
}

fn shown(item: &Item) -> String {
    match item {
        Item::ArrayOfTables(tables) => {
            tables.iter().map(|table| table.to_string() + "\n").collect()
        }
        _ => item.to_string(),
    }
}
