//! What is drawn over the game when it has a server: the server's hero, the other player's name,
//! and a correction.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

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
/// The room that a player takes up, in metres, with their ears.
const PLAYER_SIZE: Vec2 = vec2(0.64, 0.88);
/// The score and the words about who plays are in this many points at the top of the scene.
const TOP_WORDS: f32 = 36.0;

struct Overlay<'a> {
    painter: Painter,
    cx: &'a Cx<'a>,
    arena: Rect,
    points_a_metre: f32,
    /// No name may cover any of these.
    taken: Vec<Rect>,
}

pub fn show(painter: &Painter, cx: &Cx, lane: usize, arena: Rect, world: &World) {
    let (Some(other_player), Some(hero)) = (world.online().other_player, world.lead()) else {
        return;
    };
    let mut overlay = Overlay {
        painter: painter.with_clip_rect(arena),
        cx,
        arena,
        points_a_metre: arena.width() / world.kind().size.x,
        taken: vec![arena.with_max_y(arena.top() + TOP_WORDS)],
    };
    let [hero, other_player] =
        [hero.drawn(world.blend()), other_player.centre].map(|centre| overlay.room_of(centre));
    let ghost = cx.network_now(lane).and_then(Network::servers_hero);
    let ghosts_room = ghost.map(|centre| overlay.room_of(centre));
    overlay.taken.extend([hero, other_player].into_iter().chain(ghosts_room));
    if let Some(correction) = world.online().correction {
        overlay.correction(correction);
    }
    if let Some(centre) = ghost {
        overlay.ghost(centre);
    }
    // While the two overlap, the name would seem to be the hero's.
    if !hero.intersects(other_player) {
        let record = cx.run.tracks()[lane].picture().record;
        // Starved frames come and go quickly, and words that followed them would flash.
        let is_starved =
            record.network.is_some_and(|own| own.is_starved) && !cx.would_flicker(record.delta());
        let name = if is_starved { "other player: no snapshot" } else { "other player" };
        overlay.name(name, other_player, [Side::Above, Side::Below], cx.theme.snapshot);
    }
}

#[derive(Clone, Copy)]
enum Side {
    Above,
    Below,
}

impl Overlay<'_> {
    fn place(&self, metres: glam::Vec2) -> Pos2 {
        self.arena.left_bottom() + vec2(metres.x, -metres.y) * self.points_a_metre
    }

    /// The room of a player whose centre is there. The ears stand above the body.
    fn room_of(&self, centre: glam::Vec2) -> Rect {
        let feet = self.place(centre - glam::Vec2::Y * 0.32);
        Align2::CENTER_BOTTOM.anchor_size(feet, PLAYER_SIZE * self.points_a_metre)
    }

    /// The server's hero is drawn as it is now, so it goes on moving while the client is stalled.
    fn ghost(&mut self, centre: glam::Vec2) {
        let colour = self.cx.theme.text;
        let outline = OUTLINE.map(|(x, y)| self.place(centre + glam::vec2(x, y)));
        let width = (0.035 * self.points_a_metre).clamp(1.2, 2.5);
        self.painter.add(Shape::line(outline.into(), Stroke::new(width, colour)));
        self.name("you, on the server", self.room_of(centre), [Side::Below, Side::Above], colour);
    }

    fn correction(&mut self, Correction { from, to, freshness }: Correction) {
        let colour = self.cx.theme.lost.gamma_multiply((2.0 * freshness).min(1.0));
        let radius = 0.3 * self.points_a_metre;
        paint::dashed_ring(&self.painter, self.place(from), radius, Stroke::new(2.0, colour));
        paint::arrow(&self.painter, self.place(from), self.place(to), Stroke::new(2.5, colour));
        self.name("corrected", self.room_of(from), [Side::Above, Side::Below], colour);
    }

    /// Puts a name on the first side of its owner where it covers nothing. A tiny scene has no names.
    fn name(&mut self, words: &str, owner: Rect, sides: [Side; 2], colour: Color32) {
        if self.arena.width() < TINY {
            return;
        }
        let font = if self.arena.width() < 600.0 { theme::SMALL } else { theme::BODY };
        let galley = Text::new(words, font, colour).lay_out(&self.painter);
        let x = self.arena.x_range().shrink(galley.size().x / 2.0 + 3.0).clamp(owner.center().x);
        let places = sides.map(|side| match side {
            Side::Above => Align2::CENTER_BOTTOM.anchor_size(pos2(x, owner.top()), galley.size()),
            Side::Below => Align2::CENTER_TOP.anchor_size(pos2(x, owner.bottom()), galley.size()),
        });
        // A name may touch the edge of a player, or the slightest step would move it.
        let is_free =
            |place: &Rect| !self.taken.iter().any(|other| other.shrink(3.0).intersects(*place));
        if let Some(place) = places.into_iter().find(is_free) {
            paint::tag(&self.painter, place, galley, self.cx.theme.background);
            self.taken.push(place.expand(3.0));
        }
    }
}
