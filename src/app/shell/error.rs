//! Whatever can go wrong with something that the shell was asked to do.

use crate::app::{CommandError, FileError, OpenError};
use crate::formats::export_guard::WouldReplace;
use crate::formats::scenario::ScenarioError;
use crate::formats::scenario::overrides::OverrideError;

#[derive(Debug, thiserror::Error)]
pub(super) enum ShellError {
    #[error(transparent)]
    Command(#[from] CommandError),
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    #[error(transparent)]
    Override(#[from] OverrideError),
    #[error(transparent)]
    WouldReplace(#[from] WouldReplace),
}
