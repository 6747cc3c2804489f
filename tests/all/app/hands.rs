//! A mouse and a finger, as egui-winit passes them on.

use egui::{Event, Pos2, TouchDeviceId, TouchId, TouchPhase, Vec2, vec2};
use egui_kittest::Harness;

use super::support::TestApp;

/// The harness leaves 8 points around the app.
pub const AROUND: f32 = 16.0;
pub const PHONE: Vec2 = vec2(390.0 + AROUND, 844.0 + AROUND);

pub fn on_a_phone(mut app: Harness<'static, TestApp>) -> Harness<'static, TestApp> {
    app.set_size(PHONE);
    app.run_steps(4);
    app
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hand {
    Mouse,
    Finger,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Mouse, Self::Finger];

    /// Goes down, moves by that much, rests, and comes up. With no movement it is a click or a tap.
    pub fn drag(self, app: &mut Harness<TestApp>, from: Pos2, by: Vec2) {
        self.go_down(app, from);
        self.slide(app, from, by);
        self.come_up(app, from + by);
    }

    pub fn go_down(self, app: &mut Harness<TestApp>, at: Pos2) {
        if self == Self::Mouse {
            self.send(app, TouchPhase::Move, at);
        }
        self.send(app, TouchPhase::Start, at);
    }

    pub fn slide(self, app: &mut Harness<TestApp>, from: Pos2, by: Vec2) {
        for part in 1..=if by == Vec2::ZERO { 2 } else { 20 } {
            self.send(app, TouchPhase::Move, from + by * (part as f32 / 10.0).min(1.0));
        }
    }

    pub fn come_up(self, app: &mut Harness<TestApp>, at: Pos2) {
        self.send(app, TouchPhase::End, at);
        app.run_steps(3);
    }

    fn send(self, app: &mut Harness<TestApp>, phase: TouchPhase, pos: Pos2) {
        let events = &mut app.input_mut().events;
        if self == Self::Finger {
            let (device_id, id) = (TouchDeviceId(0), TouchId(0));
            events.push(Event::Touch { device_id, id, phase, pos, force: None });
        }
        events.push(Event::PointerMoved(pos));
        if phase != TouchPhase::Move {
            let pressed = phase == TouchPhase::Start;
            let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
            events.push(Event::PointerButton { pos, button, pressed, modifiers });
        }
        if phase == TouchPhase::End && self == Self::Finger {
            events.push(Event::PointerGone);
        }
        app.step();
    }
}
