//! A click may put something else under the pointer. The second half of a double click must not
//! then press it, since the user has not seen it.

use egui::{Area, Context, Id, Order, Pos2, Sense, vec2};

/// In seconds. This is as long as most desktops allow between the halves of a double click.
pub const DOUBLE_CLICK: f64 = 0.5;
/// In points. A hand or a finger wanders this far in a double click.
const REACH: f32 = 10.0;

#[derive(Debug)]
pub struct ClickGuard<Meaning> {
    meaning: Option<Meaning>,
    /// Where and when the last click was.
    click: Option<(Pos2, f64)>,
    is_raised: bool,
}

impl<Meaning> Default for ClickGuard<Meaning> {
    fn default() -> Self {
        Self { meaning: None, click: None, is_raised: false }
    }
}

impl<Meaning: PartialEq> ClickGuard<Meaning> {
    /// `meaning` stands for what the controls on the screen would do. If a click has changed it, a
    /// patch that cannot be seen covers the place of that click for a moment.
    pub fn watch(&mut self, context: &Context, meaning: Meaning) {
        let (now, clicked_at) = context.input(|input| {
            let is_clicked = input.pointer.primary_clicked();
            (input.time, if is_clicked { input.pointer.interact_pos() } else { None })
        });
        if self.click.take_if(|&mut (_, when)| now - when > DOUBLE_CLICK).is_some() {
            self.is_raised = false;
        }
        let is_covered = self.is_raised
            && self
                .click
                .zip(clicked_at)
                .is_some_and(|((first, _), second)| (first - second).abs().max_elem() <= REACH);
        if let Some(at) = clicked_at
            && !is_covered
        {
            self.click = Some((at, now));
            self.is_raised = false;
        }
        let has_changed = self.meaning.as_ref() != Some(&meaning);
        self.meaning = Some(meaning);
        self.is_raised |= has_changed && self.click.is_some();

        if let (true, Some((at, _))) = (self.is_raised, self.click) {
            let patch = Area::new(Id::unique("click guard")).order(Order::Foreground);
            let patch = patch.fixed_pos(at - vec2(REACH, REACH)).constrain(false);
            patch.default_size(vec2(2.0 * REACH, 2.0 * REACH)).show(context, |ui| {
                ui.allocate_exact_size(vec2(2.0 * REACH, 2.0 * REACH), Sense::CLICK | Sense::DRAG);
            });
            context.request_repaint();
        }
    }
}
