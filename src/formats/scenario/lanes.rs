//! The keys of a lane, its machine or its network, in whichever table they stand.

use super::fields::{Field, Fields, Read};
use crate::sim::{Key, PolicyName, Present, Setting, Settings};

const NEEDS_A_NETWORK: &str = "needs a scenario that has a [network] table, which may be empty";

pub fn key_names(others: &[&'static str], wanted: impl Fn(Key) -> bool) -> Vec<&'static str> {
    others.iter().copied().chain(Key::all().filter(|&key| wanted(key)).map(Key::name)).collect()
}

/// Every setting in the table, and in a `machine` or `network` table within it. The policy comes first.
pub fn settings(table: Fields) -> Read<Vec<Setting>> {
    let machine =
        table.optional("machine", |field| field.table()?.only(&key_names(&[], Key::is_machine)))?;
    let network =
        table.optional("network", |field| field.table()?.only(&key_names(&[], Key::is_network)))?;
    let mut settings = Vec::new();
    for key in Key::all() {
        let inner = if key.is_network() { network } else { machine };
        match (table.get(key.name()), inner.and_then(|inner| inner.get(key.name()))) {
            (Some(field), Some(_)) => return field.fault("is given twice"),
            (Some(field), None) | (None, Some(field)) => settings.push((key, field.setting(key)?)),
            (None, None) => {}
        }
    }
    let field = |key: Key| table.get(key.name()).or_else(|| machine?.get(key.name()));
    if let (Some(present), Some(vsync)) = (field(Key::Present), field(Key::Vsync)) {
        check_agreement(present, vsync)?;
    }
    Ok(settings)
}

/// Reads the table's settings, and turns `vsync` into what it makes of the inherited `present`.
pub fn starting_settings(table: Fields, inherited: &Settings) -> Read<Vec<Setting>> {
    let mut settings: Vec<Setting> =
        settings(table)?.into_iter().map(|own| inherited.spelled_as_present(own)).collect();
    // If both are given they agree, and `present` comes first.
    settings.dedup_by_key(|(key, _)| *key);
    Ok(settings)
}

/// The two are one setting, and the keys of a table have no order in which one could win.
fn check_agreement(present: Field, vsync: Field) -> Read<()> {
    let mode = present.one_of(Present::ALL.iter().copied(), Present::name)?;
    let is_on = vsync.flag()?;
    if mode.with_vsync(is_on) == mode {
        return Ok(());
    }
    vsync.fault(format!(
        "= {is_on} disagrees with present = \"{}\": vsync is off for \"immediate\", and only for that. Leave one out",
        mode.name()
    ))
}

/// Refuses a key that none of these lanes has a use for.
pub fn check_use(table: Fields, lanes: &[Settings]) -> Read<()> {
    let Some(key) = Key::all()
        .find(|&key| table.get(key.name()).is_some() && !lanes.iter().any(|lane| lane.uses(key)))
    else {
        return Ok(());
    };
    table.require(key.name())?.fault(no_use_for(key, lanes))
}

/// Refuses any key of a network, if the scenario has none.
pub fn check_network_use(table: Fields, has_a_network: bool) -> Read<()> {
    let given =
        key_names(&["network"], Key::is_network).into_iter().find_map(|name| table.get(name));
    match given {
        Some(field) if !has_a_network => field.fault(NEEDS_A_NETWORK),
        _ => Ok(()),
    }
}

/// Goes after the name of that key.
pub fn no_use_for(key: Key, lanes: &[Settings]) -> String {
    if key.is_network() { NEEDS_A_NETWORK.into() } else { no_use(lanes) }
}

/// Goes after the name of a key.
pub fn no_use(lanes: &[Settings]) -> String {
    let [Settings { policy, .. }] = lanes else {
        return "is of no use to any lane's policy".into();
    };
    if *policy == PolicyName::Script {
        return "is of no use to a script, which has its own rule for ticking and drawing".into();
    }
    let own: Vec<_> = policy.spec().keys.iter().map(|own| own.key.name()).collect();
    let has = if own.is_empty() {
        "has no keys of its own".into()
    } else {
        format!("has {}", own.join(", "))
    };
    format!("is of no use to policy {}, which {has}", policy.name())
}
