//! Tells the code that the user has typed from the scripts that the app offers.

use crate::app::Session;
use crate::formats::built_in::STARTING_POINTS;
use crate::script::ScriptSource;

/// Whether putting `new` in the place of a lane's script would take away code that cannot be had
/// again from a menu, a lesson or the file.
pub(super) fn would_replace_typed_code(session: &Session, lane: usize, new: &str) -> bool {
    let document = session.document();
    let Some(present) = document.scenario().lanes.get(lane).and_then(|own| own.script.as_ref())
    else {
        return false;
    };
    let tasks = document.saved().steps.iter().filter_map(|step| step.task.as_ref());
    let of_lesson = tasks.flat_map(|task| {
        task.scripts_to_choose().into_iter().map(|(_, script)| script).chain(task.script.clone())
    });
    let mut offered = (STARTING_POINTS.iter().map(|point| ScriptSource::from(point.source)))
        .chain(document.saved().scripts().cloned())
        .chain(of_lesson);
    !present.trim().is_empty() && **present != *new && !offered.any(|script| script == *present)
}
