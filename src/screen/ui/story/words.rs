//! The words about the selected lane at the moment.

use crate::analysis::{ClientState, Spiral, sentence};
use crate::run::{Remark, Topic};
use crate::screen::ui::view::moment::MomentKind;
use crate::screen::ui::{Cx, lane_title};
use crate::sim::{FrameRecord, Key, PolicyName};
use crate::units::{Nanos, moment, readable};

pub struct Words {
    pub headline: String,
    pub text: String,
}

impl Words {
    pub fn of(cx: &Cx, state: Option<&Spiral>) -> Self {
        let lane = cx.run.selected();
        let frame = cx.moment.frame(cx.run, lane);
        let is_chosen = matches!(cx.moment.kind, MomentKind::Pointed | MomentKind::Examined);
        let (headline, text) = match (state, client_state(cx)) {
            (Some(state), _) if !is_chosen => {
                (state.headline().into(), state.explain(cx.run, frame))
            }
            (_, Some(client)) if !is_chosen => (client.headline().into(), client.explain()),
            (_, Some(client)) if is_about_a_whole_frame(cx, frame) => (
                client.headline_of_frame(),
                format!("At {}: {}", moment(frame.start), client.close_up()),
            ),
            _ => (sentence::headline(frame, cx.moment.is_now()), about_frame(cx, frame)),
        };
        let whose =
            if cx.lanes.len() > 1 { format!("{}: ", lane_title(cx, lane)) } else { String::new() };
        Self { headline: whose + &headline, text }
    }
}

fn client_state(cx: &Cx) -> Option<ClientState> {
    let lane = cx.run.selected();
    let network = cx.network_now(lane)?;
    ClientState::of(
        cx.run.selected_track(),
        cx.moment.frame(cx.run, lane),
        network,
        cx.run.is_stuck(lane),
    )
}

/// The playhead may instead be at one of the frame's ticks, or in the middle of a stall.
fn is_about_a_whole_frame(cx: &Cx, frame: &FrameRecord) -> bool {
    let is_inside = cx.run.transport().is_at_a_tick() || cx.run.is_stuck(cx.run.selected());
    frame.frame > 0 && !(cx.moment.kind == MomentKind::Examined && is_inside)
}

fn about_frame(cx: &Cx, frame: &FrameRecord) -> String {
    let run = cx.run;
    let lane = run.selected();
    let track = run.selected_track();
    let before = track.trace().get(frame.frame.saturating_sub(1));
    match cx.moment.kind {
        MomentKind::Examined if run.transport().is_at_a_tick() => {
            let (tick, queued) = (frame.ticks, frame.pending.max(frame.ticks));
            let delta = readable(frame.delta());
            format!(
                "Tick {tick} of the {queued} that this frame has queued, from a delta of {delta}."
            )
        }
        MomentKind::Examined if run.is_stuck(lane) => {
            let so_far = readable(run.playhead() - track.runner().lane().record().start);
            format!(
                "This frame has taken {so_far} so far, and the last picture stays on the screen."
            )
        }
        MomentKind::Examined | MomentKind::Pointed if frame.frame > 0 => {
            sentence::close_up(frame, before)
        }
        MomentKind::Now if cx.would_flicker(frame.delta()) && frame.frame > 0 => {
            sentence::steady(frame, &run.settings(lane))
        }
        _ => sentence::about(&Remark::about(frame), before, cx.capture.is_none()),
    }
}

/// What the frame of the moment would have done under the cap that is set now.
pub struct OtherCap {
    pub cap: Option<u32>,
    pub ran: u64,
    lost: Nanos,
}

impl OtherCap {
    /// Only `catch-up` has a rule that is simple enough to be applied to one frame by itself.
    pub fn of(cx: &Cx) -> Option<Self> {
        let lane = cx.run.selected();
        let frame = cx.moment.frame(cx.run, lane);
        let settings = cx.run.settings(lane);
        let applies = settings.policy == PolicyName::CatchUp
            && settings.max_ticks != frame.cap
            && Topic::of(frame).is_about_a_stall()
            && frame.backlog == 0
            && frame.books.clamped == 0
            && !cx.moment.is_now();
        let ran = settings.max_ticks.map_or(frame.due(), |cap| frame.due().min(cap.into()));
        let lost = (frame.due() - ran) as Nanos * frame.period;
        applies.then_some(Self { cap: settings.max_ticks, ran, lost })
    }

    /// Such as "With cap 10", and "lost 100 ms".
    pub fn in_words(&self) -> (String, String) {
        let cap = self.cap.map_or("no cap".into(), |cap| format!("cap {cap}"));
        let lost = if self.lost > 0 { readable(self.lost) } else { "nothing".into() };
        (format!("With {cap}"), format!("lost {lost}"))
    }
}

/// Says that settings made in a pause have not acted yet, if they have not.
pub fn about_waiting_change(cx: &Cx) -> Option<&'static str> {
    let run = cx.run;
    let is_waiting = run.is_paused()
        && cx.step.is_none()
        && cx.bench.document().is_edited()
        && run.settings(run.selected()) != *run.selected_track().runner().lane().settings();
    is_waiting
        .then_some("New settings hold from the next frame on, or from the start after Restart.")
}

/// What the user might try next.
pub fn suggestion(cx: &Cx) -> Option<&'static str> {
    let lane = cx.run.selected();
    let frame = cx.moment.frame(cx.run, lane);
    let settings = cx.run.settings(lane);
    if let Some(client) = client_state(cx) {
        client.suggestion()
    } else if frame.dropped_ticks > 0 && settings.uses(Key::MaxTicks) {
        Some("Drag the yellow cap to change what is lost.")
    } else if frame.books.clamped > 0 && settings.uses(Key::MaxDelta) {
        Some("Raise Largest delta, under More controls, to lose less.")
    } else if cx.moment.is_now() && cx.capture.is_none() {
        Some("Press Stall to see what one long frame does.")
    } else {
        None
    }
}
