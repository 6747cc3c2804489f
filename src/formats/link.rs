//! Links. What follows the `#` names a lesson, or holds a whole scenario. A browser sends no part
//! of it to the site.

use std::fmt::Write;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::percent_decode_str;

use super::built_in;
use super::scenario::{self, MOST_BYTES, ScenarioError};
use crate::document::{Opened, Origin, Page, Scenario};
use crate::names;
use crate::units::counted;

const VERSION: u32 = 1;
/// The longest address that Chromium takes. The largest scenario fits, even if it does not shrink.
const MOST_CHARACTERS: usize = 2 << 20;
const BEST_COMPRESSION: u8 = 9;
/// It reads on where a link was cut, or has gained a letter. zlib then tells which.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

const LESSON: &str = "lesson";
const SCENARIO: &str = "scenario";
const STEP: &str = "step";
const PAGE: &str = "page";
const YOUR_LOOP: &str = "loop";

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("this link names no lesson and holds no scenario; it may have been cut short")]
    Empty,
    #[error("this link is longer than 2 MiB, the limit for a link")]
    TooLong,
    #[error("this link has been cut short; copy all of it, or ask for the scenario as a file")]
    CutShort,
    #[error("this link is damaged; copy it again, or ask for the scenario as a file")]
    Damaged,
    #[error("this link was made by a later tickscope, in version {0} of the format")]
    Later(u32),
    #[error("this link unpacks to more than 1 MiB, the limit for a scenario")]
    TooLarge,
    #[error("this link names a lesson \"{0}\", and there is none{hint}", hint = names::suggestion(.0, &built_in::lesson_names()))]
    NoSuchLesson(String),
    #[error("this link names step \"{}\", and its lesson has {}", .0, counted(*.1 as u64, "step"))]
    NoSuchStep(String, usize),
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
}

/// Whether what the user gave in the place of a file's name is meant as a link.
pub fn looks_like_one(text: &str) -> bool {
    let text = percent_decode_str(text).decode_utf8_lossy();
    [LESSON, SCENARIO, STEP, PAGE].iter().any(|key| text.contains(&format!("#{key}=")))
        || text.trim_end().ends_with(&format!("#{YOUR_LOOP}"))
        || ["http://", "https://"].iter().any(|scheme| text.trim_start().starts_with(scheme))
}

pub fn open(link: &str) -> Result<Opened, LinkError> {
    if link.len() > MOST_CHARACTERS {
        return Err(LinkError::TooLong);
    }
    let fragment = fragment_in(link);
    let value_of = |key: &str| value_in(&fragment, key);
    let mut opened = match (value_of(SCENARIO), value_of(LESSON)) {
        (Some(packed), _) => unpack(packed)?,
        (None, Some(name)) if !name.is_empty() => {
            built_in::lesson(name).ok_or_else(|| LinkError::NoSuchLesson(quotable(name)))?.open()
        }
        (None, _) if fragment.split('&').any(|part| part == YOUR_LOOP) => built_in::your_loop(),
        (None, _) => return Err(LinkError::Empty),
    };
    if let Some(step) = value_of(STEP) {
        let steps = opened.scenario.steps.len();
        let number = step.parse::<usize>().ok().filter(|number| (1..=steps).contains(number));
        opened.origin.first_step =
            number.ok_or_else(|| LinkError::NoSuchStep(quotable(step), steps))? - 1;
    }
    Ok(opened)
}

/// The page that a link names, which is shown over whatever else it opens.
pub fn page_in(link: &str) -> Option<Page> {
    Page::named(value_in(&fragment_in(link), PAGE)?)
}

/// Adds the page, if there is one, to what follows a link's `#`.
pub fn with_page(fragment: Option<String>, page: Option<Page>) -> Option<String> {
    let page = page.map(|page| format!("{PAGE}={}", page.name()));
    page.into_iter().chain(fragment).reduce(|page, rest| format!("{page}&{rest}"))
}

fn value_in<'a>(fragment: &'a str, key: &str) -> Option<&'a str> {
    fragment.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
}

/// What leads to a scenario as it was opened, at that step from 0. `None` for the first screen and
/// for what was opened from a file.
pub fn fragment_of(origin: &Origin, step: Option<usize>) -> Option<String> {
    if let Some(packed) = &origin.packed {
        return Some(with_packed(packed, step));
    }
    if origin.is_your_loop {
        return Some(YOUR_LOOP.into());
    }
    let mut fragment = format!("{LESSON}={}", origin.lesson?);
    if let Some(step) = step {
        _ = write!(fragment, "&{STEP}={}", step + 1);
    }
    Some(fragment)
}

/// What holds the whole of a scenario, without its file's comments.
pub fn fragment_holding(scenario: &Scenario, step: Option<usize>) -> Result<String, ScenarioError> {
    let compressed = compress_to_vec_zlib(&scenario::to_save(scenario, &[])?, BEST_COMPRESSION);
    Ok(with_packed(&format!("{VERSION}.{}", BASE64.encode(compressed)), step))
}

/// The scenario goes last, so that a link that is cut anywhere is known to be.
fn with_packed(packed: &str, step: Option<usize>) -> String {
    match step {
        Some(step @ 1..) => format!("{STEP}={}&{SCENARIO}={packed}", step + 1),
        _ => format!("{SCENARIO}={packed}"),
    }
}

/// Mail breaks a long link into lines and escapes it, and a sentence leaves punctuation at its end.
fn fragment_in(link: &str) -> String {
    let link = percent_decode_str(link).decode_utf8_lossy();
    let (_, fragment) = link.split_once('#').unwrap_or_default();
    let whole: String = fragment.split_whitespace().collect();
    let may_be_its_own = |letter: char| "-_".contains(letter) && whole.contains(SCENARIO);
    let is_punctuation = |letter: char| !letter.is_alphanumeric() && !may_be_its_own(letter);
    whole.trim_end_matches(is_punctuation).replace("&amp;", "&")
}

fn unpack(packed: &str) -> Result<Opened, LinkError> {
    let Some((version, encoded)) = packed.split_once('.') else {
        let is_only_a_version = packed.bytes().all(|byte| byte.is_ascii_digit());
        return Err(if is_only_a_version { LinkError::CutShort } else { LinkError::Damaged });
    };
    match version.parse() {
        Ok(VERSION) => {}
        Ok(later) if later > VERSION => return Err(LinkError::Later(later)),
        _ => return Err(LinkError::Damaged),
    }
    // One letter after a whole group of four holds no byte.
    let length = encoded.len() - usize::from(encoded.len() % 4 == 1);
    let compressed =
        BASE64.decode(&encoded.as_bytes()[..length]).map_err(|_| LinkError::Damaged)?;
    let bytes = decompress_to_vec_zlib_with_limit(&compressed, MOST_BYTES + 1).map_err(
        |error| match error.status {
            TINFLStatus::HasMoreOutput if error.output.len() > MOST_BYTES => LinkError::TooLarge,
            TINFLStatus::FailedCannotMakeProgress | TINFLStatus::HasMoreOutput => {
                LinkError::CutShort
            }
            _ => LinkError::Damaged,
        },
    )?;
    let mut opened = scenario::read_bytes(bytes, "the link's scenario")?;
    opened.origin.packed = Some(packed.into());
    Ok(opened)
}

/// A stranger chose these words, so a message takes only a few of them.
fn quotable(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(40).collect()
}
