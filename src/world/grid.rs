//! Finds the bodies that touch, through a uniform grid.
//!
//! The bodies themselves are kept sorted by cell. They move little in a tick, so sorting them
//! again walks memory almost in order, and a body's possible partners are two short runs of it.

use std::ops::Range;

use glam::{Vec2, Vec4};
use rayon::prelude::*;

use super::Body;
use super::sort::{BATCH, Sorted, Unsorted};

/// Below this, waking the threads costs more than they save.
pub(super) const FEWEST_FOR_THREADS: usize = 8 * BATCH;
const LANES: usize = 4;

/// Two places in the sorted bodies, the lower first.
pub type Contact = (u32, u32);

/// Cells are one largest diameter high and two wide, with a border of empty ones.
#[derive(Debug, Clone, Copy)]
struct GridLayout {
    reach: f32,
    per_metre: Vec2,
    columns: u32,
    rows: u32,
}

impl GridLayout {
    /// The cell of a point that is inside the arena, or within reach of its left wall.
    #[inline]
    fn cell(self, x: f32, y: f32) -> usize {
        let column = (x * self.per_metre.x + 1.0) as i32;
        let row = (y * self.per_metre.y) as i32;
        (row * self.columns as i32 + column) as usize
    }
}

#[derive(Debug)]
pub struct Grid {
    layout: GridLayout,
    /// Where each cell's bodies start.
    starts: Vec<u32>,
    cells: Vec<u32>,
    extents: Vec<Range<u32>>,
    spare: Vec<Body>,
    /// x, y and radius as columns, so that four partners are tested at once.
    columns: [Vec<f32>; 3],
    contacts: Vec<Vec<Contact>>,
}

/// A clone leaves the working memory behind: it holds no state, and checkpoints should be small.
impl Clone for Grid {
    fn clone(&self) -> Self {
        Self::with_layout(self.layout)
    }
}

impl Grid {
    pub fn new(size: Vec2, largest_radius: f32) -> Self {
        // The margin covers rounding in `GridLayout::cell`.
        let reach = 2.0 * largest_radius * 1.01;
        let per_metre = Vec2::new(0.5, 1.0) / reach;
        let cells = size * per_metre;
        Self::with_layout(GridLayout {
            reach,
            per_metre,
            columns: cells.x as u32 + 4,
            rows: cells.y as u32 + 3,
        })
    }

    fn with_layout(layout: GridLayout) -> Self {
        let columns = [Vec::new(), Vec::new(), Vec::new()];
        Self {
            layout,
            starts: Vec::new(),
            cells: Vec::new(),
            extents: Vec::new(),
            spare: Vec::new(),
            columns,
            contacts: Vec::new(),
        }
    }

    /// Lets `step` move each body, inside the arena, then sorts the bodies and finds every pair
    /// that overlaps.
    pub fn update(&mut self, bodies: &mut Vec<Body>, step: impl Fn(&mut Body) + Sync) {
        let layout = self.layout;
        let threads = bodies.len() >= FEWEST_FOR_THREADS;
        self.cells.resize(bodies.len(), 0);
        self.extents.resize(bodies.len().div_ceil(BATCH), 0..0);
        let advance = |((bodies, cells), extent): ((&mut [Body], &mut [u32]), &mut Range<u32>)| {
            let mut lowest = u32::MAX;
            let mut highest = 0;
            for (body, cell) in bodies.iter_mut().zip(cells) {
                step(body);
                *cell = layout.cell(body.position.x, body.position.y) as u32;
                lowest = lowest.min(*cell);
                highest = highest.max(*cell);
            }
            *extent = lowest..highest + 1;
        };
        if threads {
            bodies
                .par_chunks_mut(BATCH)
                .zip(self.cells.par_chunks_mut(BATCH))
                .zip(&mut self.extents)
                .for_each(advance);
        } else {
            bodies
                .chunks_mut(BATCH)
                .zip(self.cells.chunks_mut(BATCH))
                .zip(&mut self.extents)
                .for_each(advance);
        }
        self.sort(bodies);

        let batch = bodies.len().min(BATCH);
        self.contacts.resize_with(bodies.len().div_ceil(BATCH), || Vec::with_capacity(4 * batch));
        let search = ContactSearch {
            layout,
            starts: &self.starts,
            columns: self.columns.each_ref().map(Vec::as_slice),
        };
        let find = |(index, contacts): (usize, &mut Vec<Contact>)| {
            search.find(index * BATCH..bodies.len().min((index + 1) * BATCH), contacts);
        };
        if threads {
            self.contacts.par_iter_mut().enumerate().for_each(find);
        } else {
            self.contacts.iter_mut().enumerate().for_each(find);
        }
    }

    /// Hands each pair that the last update found to `meet`, in one order at any thread count.
    pub fn resolve(&self, bodies: &mut [Body], meet: impl Fn(&mut Body, &mut Body) + Sync) {
        let within = |bodies: &mut [Body], base: usize, &(first, second): &Contact| {
            if let Ok([first, second]) =
                bodies.get_disjoint_mut([first as usize - base, second as usize - base])
            {
                meet(first, second);
            }
        };
        if bodies.len() < FEWEST_FOR_THREADS {
            for contact in self.contacts() {
                within(bodies, 0, &contact);
            }
            return;
        }
        // A batch's partners nearly all lie in it or the next, so every other batch can go at once.
        for parity in 0..2 {
            bodies[parity * BATCH..].par_chunks_mut(2 * BATCH).enumerate().for_each(
                |(pair, bodies)| {
                    let batch = 2 * pair + parity;
                    for contact in &self.contacts[batch] {
                        within(bodies, batch * BATCH, contact);
                    }
                },
            );
        }
        for (batch, contacts) in self.contacts.iter().enumerate() {
            let distant =
                contacts.iter().filter(|(_, second)| *second as usize >= (batch + 2) * BATCH);
            for contact in distant {
                within(bodies, 0, contact);
            }
        }
    }

    /// What the last update found.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.contacts.iter().flatten().copied()
    }

    fn sort(&mut self, bodies: &mut Vec<Body>) {
        self.starts.resize((self.layout.columns * self.layout.rows) as usize + 2, 0);
        self.spare.resize(bodies.len(), Body::default());
        let columns = self.columns.each_mut().map(|column| {
            column.resize(bodies.len() + LANES, 0.0);
            &mut column[..bodies.len()]
        });
        // A band of this many bodies stays in a core's own cache.
        let splits = if bodies.len() < FEWEST_FOR_THREADS {
            0
        } else {
            (bodies.len() / (4 * BATCH)).ilog2()
        };
        let unsorted = Unsorted { bodies, cells: &self.cells, extents: &self.extents };
        unsorted.sort(Sorted { bodies: &mut self.spare, columns }, &mut self.starts[1..], splits);
        std::mem::swap(bodies, &mut self.spare);
    }
}

struct ContactSearch<'a> {
    layout: GridLayout,
    starts: &'a [u32],
    columns: [&'a [f32]; 3],
}

impl ContactSearch<'_> {
    fn find(&self, bodies: Range<usize>, contacts: &mut Vec<Contact>) {
        contacts.clear();
        let [xs, ys, radii] = self.columns;
        for body in bodies {
            let x = xs[body];
            let y = ys[body];
            let radius = radii[body];
            let left = self.layout.cell(x - self.layout.reach, y);
            let above = left + self.layout.columns as usize;
            let later_in_row = body + 1..self.starts[left + 2] as usize;
            let in_next_row = self.starts[above] as usize..self.starts[above + 2] as usize;

            let overlaps = |first: usize| {
                let four = |column: &[f32]| Vec4::from_slice(&column[first..first + LANES]);
                let dx = four(xs) - x;
                let dy = four(ys) - y;
                let reach = four(radii) + radius;
                (dx * dx + dy * dy).cmplt(reach * reach).bitmask()
            };
            // Nearly always both runs are short and touch nothing: one branch, well predicted.
            let long = (later_in_row.len() | in_next_row.len()) > LANES;
            if !long && overlaps(later_in_row.start) | overlaps(in_next_row.start) == 0 {
                continue;
            }
            for run in [later_in_row, in_next_row] {
                for first in run.clone().step_by(LANES) {
                    let mut hits = overlaps(first) & ((1 << (run.end - first).min(LANES)) - 1);
                    while hits != 0 {
                        contacts.push((body as u32, first as u32 + hits.trailing_zeros()));
                        hits &= hits - 1;
                    }
                }
            }
        }
    }
}
