//! The keys of a lane or its machine, in whichever table they stand.

use super::fields::{Fields, Read};
use crate::sim::{Key, Setting, Settings};

pub fn key_names(others: &[&'static str], wanted: impl Fn(Key) -> bool) -> Vec<&'static str> {
    others.iter().copied().chain(Key::all().filter(|&key| wanted(key)).map(Key::name)).collect()
}

/// Every setting in the table, and in a `machine` table within it. The policy comes first.
pub fn settings(table: Fields) -> Read<Vec<Setting>> {
    let machine =
        table.optional("machine", |field| field.table()?.only(&key_names(&[], Key::is_machine)))?;
    let mut settings = Vec::new();
    for key in Key::all() {
        match (table.get(key.name()), machine.and_then(|machine| machine.get(key.name()))) {
            (Some(field), Some(_)) => return field.fault("is given twice"),
            (Some(field), None) | (None, Some(field)) => settings.push((key, field.setting(key)?)),
            (None, None) => {}
        }
    }
    Ok(settings)
}

/// Refuses a key that none of these lanes has a use for.
pub fn check_use(table: Fields, lanes: &[Settings]) -> Read<()> {
    let Some(key) = Key::all()
        .find(|&key| table.get(key.name()).is_some() && !lanes.iter().any(|lane| lane.uses(key)))
    else {
        return Ok(());
    };
    table.require(key.name())?.fault(no_use(lanes))
}

/// Goes after the name of a key.
pub fn no_use(lanes: &[Settings]) -> String {
    let [Settings { policy, .. }] = lanes else {
        return "is of no use to any lane's policy".into();
    };
    let own: Vec<_> = policy.spec().keys.iter().map(|own| own.key.name()).collect();
    let has = if own.is_empty() {
        "has no keys of its own".into()
    } else {
        format!("has {}", own.join(", "))
    };
    format!("is of no use to policy {}, which {has}", policy.name())
}
