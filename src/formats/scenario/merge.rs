//! Saving into the text that was opened, so that its comments and layout survive.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike};

use super::parse::parse;
use super::write;
use crate::document::Scenario;
use crate::sim::{Key, Present};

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
    merge(file.as_table_mut(), old.as_table(), new.as_table());
    let text = file.to_string();
    let means_the_same =
        in_our_words(&text)?.to_string() == in_our_words(&new.to_string())?.to_string();
    means_the_same.then_some(text)
}

/// Makes in `file` the edits that turn `old` into `new`.
fn merge(file: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    let (old, new) = (spelled_like(file, old), spelled_like(file, new));
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        file.remove(key);
    }
    for (key, after) in &new {
        let before = old.get(key).unwrap_or(&Item::None);
        match file.get_key_value_mut(key) {
            _ if shown(before) == shown(after) => {}
            Some((mut own_key, own)) => {
                let was_a_value = own.is_value();
                merge_item(own, before, after);
                // A comment above `lane = [...]` goes above the first `[[lane]]`.
                if was_a_value && let Some(tables) = own.as_array_of_tables_mut() {
                    let above = std::mem::take(own_key.leaf_decor_mut());
                    if let (Some(first), Some(comment)) = (tables.get_mut(0), above.prefix()) {
                        first.decor_mut().set_prefix(comment.clone());
                    }
                }
            }
            None => _ = file.insert(key, after.clone()),
        }
    }
}

/// Our table, with its keys where the file has them. A file may leave a lane's keys outside
/// `machine` and `network`, and may say `vsync` for `present`.
fn spelled_like(file: &dyn TableLike, ours: &dyn TableLike) -> Table {
    let (present, vsync) = (Key::Present.name(), Key::Vsync.name());
    let mut table: Table = ours.iter().map(|(key, item)| (key, item.clone())).collect();
    let mut moved_out = Vec::new();
    for name in ["machine", "network"] {
        let Some(inner) = table.get_mut(name).and_then(Item::as_inline_table_mut) else { continue };
        inner.retain(|key, value| {
            let is_outside = file.contains_key(key) || (key == present && file.contains_key(vsync));
            moved_out.extend(is_outside.then(|| (key.to_owned(), value.clone())));
            !is_outside
        });
        if inner.is_empty() {
            table.remove(name);
        }
    }
    table.extend(moved_out);
    let mode = table.get(present).and_then(Item::as_str).and_then(Present::named);
    if file.contains_key(vsync)
        && let Some(mode) = mode
    {
        table[vsync] = toml_edit::value(mode != Present::Immediate);
        if matches!(mode, Present::Fifo | Present::Immediate) && !file.contains_key(present) {
            table.remove(present);
        }
    }
    table
}

fn merge_item(own: &mut Item, before: &Item, after: &Item) {
    if let (Item::ArrayOfTables(before), Item::ArrayOfTables(after)) = (before, after) {
        let mut in_place = tables_in(own);
        if in_place.len() == before.len() && before.len() == after.len() && !in_place.is_empty() {
            for (table, (before, after)) in in_place.iter_mut().zip(before.iter().zip(after)) {
                merge(*table, before, after);
            }
            return;
        }
        if let Some(mut list) = as_list(own.clone()).filter(|list| list.len() == before.len()) {
            merge_lists(&mut list, before, after);
            *own = Item::ArrayOfTables(list);
            return;
        }
    }
    if let (Some(own), Some(before), Some(after)) =
        (own.as_table_like_mut(), before.as_table_like(), after.as_table_like())
    {
        return merge(own, before, after);
    }
    let comments = own.as_value().map(|value| value.decor().clone());
    *own = after.clone();
    if let (Some(value), Some(comments)) = (own.as_value_mut(), comments) {
        *value.decor_mut() = comments;
    }
}

/// The tables of a list that the file writes in a short way: as `[lane]`, as `lane.key`, or inline.
fn tables_in(item: &mut Item) -> Vec<&mut dyn TableLike> {
    if item.is_array() {
        let values = item.as_array_mut().into_iter().flat_map(|list| list.iter_mut());
        return values.filter_map(|value| Some(value.as_inline_table_mut()? as _)).collect();
    }
    item.as_table_like_mut().into_iter().collect()
}

/// The list as `[[lane]]` tables, however the file writes it.
fn as_list(item: Item) -> Option<ArrayOfTables> {
    let mut table = match item.into_array_of_tables() {
        Ok(list) => return Some(list),
        Err(single) => single.into_table().ok()?,
    };
    table.set_dotted(false);
    table.set_implicit(false);
    Some(ArrayOfTables::from_iter([table]))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::LaneSpec;
    use crate::sim::Value;

    /// The file after the first lane has been given that value, or else after a lane was added.
    fn edited(text: &str, setting: Option<(Key, Value)>) -> String {
        let text = format!("version = 1\n{text}");
        let mut scenario = parse(&text, "").unwrap();
        match setting {
            Some(setting) => scenario.give(0, &[setting]),
            None => scenario.lanes.push(LaneSpec::default()),
        }
        let saved = rewrite(&scenario, &text);
        assert_eq!(parse(&saved, "").unwrap(), scenario);
        saved.replacen("version = 1\n", "", 1)
    }

    #[test]
    fn only_the_value_changes_however_the_file_writes_its_lane() {
        for text in [
            "# Above.\n[[lane]]\nrefresh_hz = 144 # Beside.\n",
            "# Above.\n[lane]\nmachine = { refresh_hz = 144 } # Beside.\n",
            "[[lane]]\n# Above.\n[lane.machine]\nrefresh_hz = 144 # Beside.\n",
            "# Above.\nlane.machine.refresh_hz = 144 # Beside.\n",
            "# Above.\nlane = { refresh_hz = 144 } # Beside.\n",
            "lane = [\n  # Above.\n  { refresh_hz = 144 }, # Beside.\n  {},\n]\n",
        ] {
            let saved = edited(text, Some((Key::RefreshHz, Value::Number(30.0))));
            assert_eq!(saved, text.replace("144", "30"));
        }
    }

    #[test]
    fn a_file_that_says_vsync_goes_on_saying_it() {
        let text = "[[lane]]\nvsync = false # Tears.\n";
        assert_eq!(
            edited(text, Some((Key::Vsync, Value::Flag(true)))),
            text.replace("false", "true")
        );
        let saved = edited(text, Some((Key::Present, Value::Word("mailbox"))));
        assert_eq!(saved, "[[lane]]\nvsync = true # Tears.\npresent = \"mailbox\"\n");
    }

    #[test]
    fn a_single_lane_keeps_its_comments_when_it_becomes_one_of_two() {
        for text in [
            "# Above.\n[lane]\ntick_hz = 50 # Beside.\n",
            "# Above.\nlane.tick_hz = 50 # Beside.\n",
            "# Above. # Beside.\nlane = { tick_hz = 50 }\n",
        ] {
            let saved = edited(text, None);
            assert!(saved.contains("# Above.") && saved.contains("# Beside."), "{saved}");
        }
    }
}
