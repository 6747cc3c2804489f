//! JavaScript files, which stand in a scenario's place. Several are joined as one lane's script.

use std::path::{Path, PathBuf};

use super::ScenarioError;
use super::text_file;
use crate::document::{LaneSpec, Library, Opened, Origin, Scenario};
use crate::script::limits;

/// TypeScript is among them so that its types get a message of their own.
const SCRIPT_EXTENSIONS: [&str; 4] = ["js", "mjs", "cjs", "ts"];
/// A file's last statement may lack its semicolon, and must not run on into the next file.
const AFTER_A_LIBRARY: &str = "\n;\n";

pub fn is_named_like_a_script(path: &Path) -> bool {
    let is_its =
        |extension: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    SCRIPT_EXTENSIONS.into_iter().any(is_its)
}

/// Opens the file at `path` as a script, after the files that it needs.
pub fn open_script(
    libraries: &[(PathBuf, Vec<u8>)],
    path: &Path,
    bytes: Vec<u8>,
) -> Result<Opened, ScenarioError> {
    let library = |(path, bytes): &(PathBuf, Vec<u8>)| {
        let text = text_file::read(bytes, &path.display().to_string())? + AFTER_A_LIBRARY;
        Ok(Library { path: path.clone(), text: text.into() })
    };
    let libraries = libraries.iter().map(library).collect::<Result<Vec<_>, ScenarioError>>()?;
    let source = joined(&libraries) + &text_file::read(&bytes, &path.display().to_string())?;
    if source.len() > limits::SOURCE_BYTES {
        return Err(ScenarioError::TooLarge("the script that these files make".into()));
    }
    let lane = LaneSpec { script: Some(source.into()), ..LaneSpec::default() };
    Ok(Opened {
        scenario: Scenario { lanes: vec![lane], ..Scenario::default() },
        origin: Origin { path: Some(path.into()), libraries, bytes, ..Origin::default() },
    })
}

/// The bytes of a file that holds the script, apart from its libraries. `None` if the script no
/// longer starts with those.
pub fn script_to_save(source: &str, libraries: &[Library], original: &[u8]) -> Option<Vec<u8>> {
    Some(text_file::write_like(source.strip_prefix(&joined(libraries))?, original))
}

/// The file that a line of the script comes from, and the number of that line there. `None` if the
/// script came in a scenario.
pub fn file_and_line(origin: &Origin, mut line: usize) -> Option<(&Path, usize)> {
    for library in &origin.libraries {
        let lines = library.text.lines().count();
        if line <= lines {
            return Some((&library.path, line));
        }
        line -= lines;
    }
    Some((origin.path.as_deref().filter(|path| is_named_like_a_script(path))?, line))
}

fn joined(libraries: &[Library]) -> String {
    libraries.iter().map(|library| &*library.text).collect()
}
