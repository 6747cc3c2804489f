//! What is drawn over the game when it has a server: the server's hero, the other player's name,
//! and a correction.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::steering::TINY;
use crate::screen::ui::{Cx, Text, paint, theme};
use crate::sim::Network;
use crate::world::{Correction, World};

/// The hero's outline, in metres from its centre, from the left foot round by the ears.
#[rustfmt::skip]
const OUTLINE: [(f32, f32); 13] = [
    (-0.22, -0.3), (-0.32, -0.12), (-0.32, 0.14), (-0.27, 0.25), (-0.21, 0.43), (-0.07, 0.31), (0.07, 0.31),
    (0.21, 0.43), (0.27, 0.25), (0.32, 0.14), (0.32, -0.12), (0.22, -0.3), (-0.22, -0.3),
];
/// A name stands this far from its owner's centre, in metres.
const NAME_ABOVE: f32 = 0.46;
const NAME_BELOW: f32 = 0.34;

struct Stage<'a> {
    painter: Painter,
    cx: &'a Cx<'a>,
    arena: Rect,
    points_a_metre: f32,
}

pub fn overlay(painter: &Painter, cx: &Cx, lane: usize, arena: Rect, world: &World) {
    let track = &cx.run.tracks()[lane];
    let Some(other_player) = world.online().other_player else { return };
    let points_a_metre = arena.width() / world.kind().size.x;
    let stage = Stage { painter: painter.with_clip_rect(arena), cx, arena, points_a_metre };
    if let Some(network) = track.network_now(cx.run.schedule()) {
        stage.ghost(&network);
    }
    let is_starved = track.picture().record.network.is_some_and(|own| own.is_starved);
    // One frame in three is often starved, and words that followed that would flash.
    let says_so = is_starved && !cx.would_flicker(track.picture().record.delta());
    let name = if says_so { "other player: no snapshot" } else { "other player" };
    let above = stage.place(other_player.centre) - vec2(0.0, NAME_ABOVE * points_a_metre);
    stage.name(name, above, Align2::CENTER_BOTTOM, cx.theme.snapshot);
    if let Some(correction) = world.online().correction {
        stage.correction(correction);
    }
}

impl Stage<'_> {
    fn place(&self, metres: glam::Vec2) -> Pos2 {
        self.arena.left_bottom() + vec2(metres.x, -metres.y) * self.points_a_metre
    }

    /// The server's hero is drawn as it is now, so it goes on moving while the client is stalled.
    fn ghost(&self, network: &Network) {
        let Some(centre) = network.servers_hero() else { return };
        let outline = OUTLINE.map(|(x, y)| self.place(centre + glam::vec2(x, y)));
        let width = (0.035 * self.points_a_metre).clamp(1.2, 2.5);
        self.painter.add(Shape::line(outline.into(), Stroke::new(width, self.cx.theme.text)));
        let below = self.place(centre) + vec2(0.0, NAME_BELOW * self.points_a_metre);
        self.name("you, on the server", below, Align2::CENTER_TOP, self.cx.theme.text);
    }

    fn correction(&self, Correction { from, to, freshness }: Correction) {
        let colour = self.cx.theme.lost.gamma_multiply((2.0 * freshness).min(1.0));
        let [from, to] = [from, to].map(|metres| self.place(metres));
        let radius = 0.3 * self.points_a_metre;
        paint::dashed_ring(&self.painter, from, radius, Stroke::new(2.0, colour));
        paint::arrow(&self.painter, from, to, Stroke::new(2.5, colour));
        let above = Pos2::new(from.x, from.y.min(to.y) - NAME_ABOVE * self.points_a_metre);
        self.name("corrected", above, Align2::CENTER_BOTTOM, colour);
    }

    /// A name is moved sideways to stay inside the scene. A tiny scene has no room for names.
    fn name(&self, words: &str, at: Pos2, anchor: Align2, colour: Color32) {
        if self.arena.width() < TINY {
            return;
        }
        let font = if self.arena.width() < 600.0 { theme::SMALL } else { theme::BODY };
        let galley = Text::new(words, font, colour).lay_out(&self.painter);
        let inside = self.arena.x_range().shrink(galley.size().x / 2.0 + 3.0);
        let place = anchor.anchor_size(Pos2::new(inside.clamp(at.x), at.y), galley.size());
        paint::tag(&self.painter, place, galley, self.cx.theme.background);
    }
}
