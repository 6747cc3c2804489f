//! The `[play]` table. A table for each move would fill a file in minutes, so moves are words in a
//! string, each timed in milliseconds from the one before.

use super::fields::{Field, Fields, Read};
use crate::sim::{FULL_WIDTH, Play, limits};
use crate::units::{MILLISECOND, Nanos};

const WORDS_A_LINE: usize = 14;

pub fn read(table: Fields) -> Read<Play> {
    table.only(&["aims", "presses"])?;
    let aims = table.optional("aims", |field| {
        let example = "a wait in milliseconds and a place from 0 to 1000, such as 17:520";
        timed_words(field, example, |word| {
            let (wait, aim) = word.split_once(':')?;
            Some((wait, aim.parse().ok().filter(|&aim| aim <= FULL_WIDTH)?))
        })
    })?;
    let presses = table.optional("presses", |field| {
        timed_words(field, "a wait in whole milliseconds, such as 850", |word| Some((word, ())))
    })?;
    let presses = presses.unwrap_or_default().into_iter().map(|(at, ())| at).collect();
    Ok(Play { aims: aims.unwrap_or_default(), presses })
}

/// `split` parts a word into its wait and the rest.
fn timed_words<T>(
    field: Field,
    example: &str,
    split: impl Fn(&str) -> Option<(&str, T)>,
) -> Read<Vec<(Nanos, T)>> {
    let mut moves = Vec::new();
    let mut at: Nanos = 0;
    for (number, word) in (1..).zip(field.text()?.split_whitespace()) {
        let read = split(word).and_then(|(wait, rest)| Some((wait.parse::<u64>().ok()?, rest)));
        let Some((wait, rest)) = read else {
            let word: String = word.chars().take(24).collect();
            return field.fault(format!("has \"{word}\" as word {number}; each must be {example}"));
        };
        if wait > ((limits::LATEST - at) / MILLISECOND) as u64 {
            return field.fault(format!("passes a year at word {number}"));
        }
        at += wait as Nanos * MILLISECOND;
        moves.push((at, rest));
    }
    Ok(moves)
}

/// Its keys, with their strings.
pub fn write(play: &Play) -> [(&'static str, String); 2] {
    let aims = play.aims.iter().map(|&(at, aim)| (at, format!(":{aim}")));
    let presses = play.presses.iter().map(|&at| (at, String::new()));
    [("aims", lines(aims)), ("presses", lines(presses))]
}

fn lines(moves: impl Iterator<Item = (Nanos, String)>) -> String {
    let mut words = Vec::new();
    let mut last = 0;
    for (at, rest) in moves {
        words.push(format!("{}{rest}", (at - last) / MILLISECOND));
        last = at;
    }
    let lines: Vec<String> = words.chunks(WORDS_A_LINE).map(|line| line.join(" ")).collect();
    lines.join("\n")
}
