//! Matching what someone typed against the names that are allowed.

/// Below this, a suggestion would be a wild guess.
const LEAST_LIKENESS: f64 = 0.72;

/// Its message goes after the name of whatever the word was for.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("must be one of {allowed}, not \"{word}\"{suggestion}")]
pub struct UnknownName {
    word: String,
    allowed: String,
    suggestion: String,
}

/// An enum whose variants have names in files. The first is its default.
macro_rules! named_choice {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const NAMES: &[&str] = &[$($word),+];

            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn named(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.name() == word)
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }
    };
}
pub(crate) use named_choice;

/// Finds a word, whatever its case, and whether it is joined by hyphens, underscores or spaces.
pub fn find<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    let word = plain(word);
    names.iter().copied().find(|name| plain(name) == word)
}

/// "; did you mean …?" with the nearest name, or nothing if none is near.
pub fn suggestion(word: &str, names: &[&str]) -> String {
    let word: String = plain(word).chars().take(64).collect();
    let likeness = names.iter().map(|name| (strsim::jaro_winkler(&word, &plain(name)), name));
    match likeness.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness >= LEAST_LIKENESS => {
            format!("; did you mean \"{name}\"?")
        }
        _ => String::new(),
    }
}

/// Finds a word, or says what is allowed.
pub fn choose<'a>(word: &str, names: &[&'a str]) -> Result<&'a str, UnknownName> {
    choose_from(word, names.iter().copied(), |name| name)
}

/// Finds the thing that a word names, or says what is allowed.
pub fn choose_from<'a, T: Copy>(
    word: &str,
    things: impl Iterator<Item = T> + Clone,
    name_of: impl Fn(T) -> &'a str,
) -> Result<T, UnknownName> {
    let wanted = plain(word);
    if let Some(found) = things.clone().find(|&thing| plain(name_of(thing)) == wanted) {
        return Ok(found);
    }
    let names: Vec<&str> = things.map(name_of).collect();
    let (allowed, suggestion) = (names.join(", "), suggestion(word, &names));
    Err(UnknownName { word: word.into(), allowed, suggestion })
}

fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace(['_', ' '], "-")
}
