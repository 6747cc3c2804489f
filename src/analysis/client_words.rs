//! What to say of a client and its server.

use super::sentence;
use crate::run::{Topic, Track};
use crate::sim::{FrameRecord, MissReason, Network, NetworkFrame, Server, Settings, Steering};
use crate::units::{MILLISECOND, Nanos, counted, listed, readable, rounded, with_decimals};

const MISSING: &str = "The server is missing inputs";
/// Trouble is spoken of for this long after its last frame, so that the words do not flicker.
const LATELY: Nanos = 600 * MILLISECOND;
/// This keeps the search short at any frame rate.
const MOST_FRAMES_SEARCHED: u64 = 1_024;

/// How a client stands with its server, in one frame and the few before it.
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub struct ClientState {
    frame: FrameRecord,
    network: NetworkFrame,
    settings: Settings,
    is_stalled: bool,
    had_an_outage: bool,
    /// Whether the server missed an input in this frame or just before it.
    had_missed: bool,
    /// Whether it did that, or has missed one since.
    has_missed_lately: bool,
    has_starved_lately: bool,
    missed_so_far: Option<String>,
}

impl ClientState {
    /// `now` is the client's network as it is now, which may be well after that frame started.
    pub fn of(track: &Track, frame: &FrameRecord, now: &Network, is_stalled: bool) -> Option<Self> {
        let network = frame.network?;
        let server = now.server();
        let earlier = (frame.frame.saturating_sub(MOST_FRAMES_SEARCHED)..frame.frame).rev();
        let earlier = earlier.map_while(|number| track.trace().get(number));
        let lately = std::iter::once(frame).chain(earlier);
        let lately = lately.take_while(|own| frame.start - own.start < LATELY);
        let mut lately = lately.filter_map(|own| own.network);
        let had_missed = lately.clone().any(|own| own.missed > 0);
        Some(Self {
            frame: *frame,
            network,
            is_stalled,
            had_an_outage: now.was_out_within(LATELY),
            settings: *track.runner().lane().settings(),
            had_missed,
            has_missed_lately: had_missed || server.missed() > network.total_missed,
            has_starved_lately: lately.any(|own| own.is_starved),
            missed_so_far: missed_in_words(server),
        })
    }

    pub fn headline(&self) -> &'static str {
        if self.has_missed_lately {
            MISSING
        } else if self.is_stalled {
            "The server is using up the client's lead"
        } else if self.has_starved_lately {
            "Other players stall"
        } else {
            "Inputs reach the server in time"
        }
    }

    /// The headline for a frame that the user has picked, whatever has happened since.
    pub fn headline_of_frame(&self) -> String {
        // On a fast display, the server does not tick in every frame of a client that is out of step.
        let is_missing =
            self.network.missed > 0 || (self.had_missed && self.is_short_of_its_lead());
        match Topic::of(&self.frame) {
            Topic::Calm | Topic::Jobs if is_missing => MISSING.into(),
            _ => sentence::headline(&self.frame, false),
        }
    }

    pub fn explain(&self) -> String {
        let now = if self.is_stalled {
            "The client is stalled and sends nothing, and its server does not wait.".into()
        } else if self.has_missed_lately && self.is_short_of_its_lead() {
            format!("{}. {}", self.lead_against_need(), self.remedy())
        } else if self.had_an_outage && (self.has_missed_lately || self.has_starved_lately) {
            "An outage has held up every packet, in both directions.".into()
        } else if self.has_starved_lately && !self.has_missed_lately {
            format!(
                "Snapshots come later than an interp of {} allows.",
                readable(self.settings.interp)
            )
        } else {
            format!("{}.", self.lead_against_need())
        };
        match &self.missed_so_far {
            Some(so_far) => format!("{now} Missed so far: {so_far}."),
            None => now,
        }
    }

    /// What the user might try next.
    pub fn suggestion(&self) -> Option<&'static str> {
        let is_short = self.has_missed_lately && self.is_short_of_its_lead();
        if is_short && self.settings.sync == Steering::None {
            Some("Set Steering to snap or slew, to get back in step.")
        } else if self.is_stalled || self.has_missed_lately || self.has_starved_lately {
            None
        } else {
            Some("Press Stall to see what dropped ticks do to a client.")
        }
    }

    /// What happened between the client and its server in this very frame.
    pub fn close_up(&self) -> String {
        let NetworkFrame { missed, jumped, replayed, is_corrected, is_starved, .. } = self.network;
        let direction = if jumped > 0 { "on" } else { "back" };
        let events = [
            (missed > 0)
                .then(|| format!("the server had just missed {}", counted(missed, "input"))),
            (jumped != 0).then(|| {
                format!("it jumped {} {direction}", counted(jumped.unsigned_abs(), "tick"))
            }),
            is_corrected.then(|| match replayed {
                0 => "it took the server's world".into(),
                _ => format!("a correction replayed {}", counted(replayed, "tick")),
            }),
            is_starved.then(|| "it had no snapshot to draw from".into()),
        ];
        let lead = format!("the client's lead was {}", self.ticks(self.network.lead));
        let parts: Vec<String> =
            std::iter::once(lead).chain(events.into_iter().flatten()).collect();
        let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
        format!("{}.", listed(&parts, "and"))
    }

    fn is_short_of_its_lead(&self) -> bool {
        self.network.lead < self.network.needed_lead
    }

    fn lead_against_need(&self) -> String {
        let NetworkFrame { lead, needed_lead, .. } = self.network;
        let side = if lead < 0 { "behind" } else { "ahead of" };
        let (lead, needed) = (self.ticks(lead.abs()), rounded(self.frame.in_ticks(needed_lead)));
        format!("The client is {lead} {side} its server, and needs a lead of {needed}")
    }

    fn remedy(&self) -> String {
        match (self.settings.sync, self.network.speed_ppm) {
            (Steering::None, _) => "It does not steer.".into(),
            // Below a tenth of a percent, a client that slews has as good as arrived.
            (_, ppm @ 1_000..) => {
                format!("It runs {}% fast to get there.", with_decimals(f64::from(ppm) / 1e4, 1))
            }
            _ => "Its margin is too small for that.".into(),
        }
    }

    fn ticks(&self, time: Nanos) -> String {
        match rounded(self.frame.in_ticks(time)) {
            one if one == "1" => "1 tick".into(),
            count => format!("{count} ticks"),
        }
    }
}

/// Such as "6 late and 8 jumped over", or `None` if the server has missed no input.
pub fn missed_in_words(server: &Server) -> Option<String> {
    let in_words = |reason: MissReason| match server.missed_because(reason) {
        0 => None,
        count => Some(format!("{} {}", with_decimals(count as f64, 0), reason.name())),
    };
    let parts: Vec<String> = MissReason::ALL.into_iter().filter_map(in_words).collect();
    let parts: Vec<&str> = parts.iter().map(String::as_str).collect();
    (!parts.is_empty()).then(|| listed(&parts, "and"))
}
