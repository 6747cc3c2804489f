//! Matching what someone typed against the names that are allowed.

/// Below this, a suggestion would be a wild guess.
const LEAST_LIKENESS: f64 = 0.72;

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
pub fn choose<'a>(word: &str, names: &[&'a str]) -> Result<&'a str, String> {
    find(word, names).ok_or_else(|| {
        format!("must be one of {}, not \"{word}\"{}", names.join(", "), suggestion(word, names))
    })
}

fn plain(word: &str) -> String {
    word.trim().to_lowercase().replace(['_', ' '], "-")
}
