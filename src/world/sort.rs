//! A stable counting sort of bodies by cell. Threads take a band of cells each, and the result
//! does not depend on how many there are.

use std::ops::Range;

use super::Body;

/// The unit of work for a thread. It is fixed, so contacts come in one order at any thread count.
pub const BATCH: usize = 4_096;

/// The bodies as they lie, nearly in order.
#[derive(Clone, Copy)]
pub struct Unsorted<'a> {
    pub bodies: &'a [Body],
    pub cells: &'a [u32],
    /// The cells that each batch of bodies lies within, so that a band can pass most batches over.
    pub extents: &'a [Range<u32>],
}

/// Where they go: whole, and as columns of x, y and radius.
pub struct Sorted<'a> {
    pub bodies: &'a mut [Body],
    pub columns: [&'a mut [f32]; 3],
}

impl Sorted<'_> {
    fn split_at(self, place: usize) -> (Self, Self) {
        let (low, high) = self.bodies.split_at_mut(place);
        let [xs, ys, radii] = self.columns.map(|column| column.split_at_mut(place));
        (
            Self { bodies: low, columns: [xs.0, ys.0, radii.0] },
            Self { bodies: high, columns: [xs.1, ys.1, radii.1] },
        )
    }
}

impl Unsorted<'_> {
    /// Fills `ends` with where each cell's bodies end. The cells are halved `splits` times over.
    pub fn sort(self, sorted: Sorted, ends: &mut [u32], splits: u32) {
        self.sort_band(sorted, ends, (0, 0), splits);
    }

    /// `first` is the band's first cell, and the place of its first body.
    fn sort_band(self, sorted: Sorted, ends: &mut [u32], first: (u32, u32), splits: u32) {
        if splits == 0 {
            return self.place(sorted, ends, first);
        }
        // Halving the bodies, not the cells, keeps a pile on the floor from falling to one thread.
        let band = first.0..first.0 + ends.len() as u32;
        let middle = self
            .cells
            .get(first.1 as usize + sorted.bodies.len() / 2)
            .map_or(band.end, |cell| *cell.clamp(&band.start, &band.end));
        let below = self.count_below(middle) - first.1;
        let ((low, high), (low_ends, high_ends)) =
            (sorted.split_at(below as usize), ends.split_at_mut((middle - band.start) as usize));
        rayon::join(
            || self.sort_band(low, low_ends, first, splits - 1),
            || self.sort_band(high, high_ends, (middle, first.1 + below), splits - 1),
        );
    }

    fn count_below(self, limit: u32) -> u32 {
        let count = |(cells, extent): (&[u32], &Range<u32>)| match extent {
            _ if extent.end <= limit => cells.len(),
            _ if extent.start >= limit => 0,
            _ => cells.iter().filter(|&&cell| cell < limit).count(),
        };
        self.cells.chunks(BATCH).zip(self.extents).map(count).sum::<usize>() as u32
    }

    fn place(self, sorted: Sorted, cursors: &mut [u32], (first_cell, first_place): (u32, u32)) {
        let last_cell = first_cell + cursors.len() as u32;
        let batches = self.cells.chunks(BATCH).zip(self.bodies.chunks(BATCH)).zip(self.extents);
        let batches = batches
            .filter(|(_, extent)| extent.start < last_cell && extent.end > first_cell)
            .map(|(batch, _)| batch);
        let index_of = |cell: u32| cell.wrapping_sub(first_cell) as usize;

        cursors.fill(0);
        for (cells, _) in batches.clone() {
            for &cell in cells {
                if let Some(count) = cursors.get_mut(index_of(cell)) {
                    *count += 1;
                }
            }
        }
        let mut start = first_place;
        for cursor in cursors.iter_mut() {
            start += std::mem::replace(cursor, start);
        }
        let Sorted { bodies: places, columns: [xs, ys, radii] } = sorted;
        for (cells, bodies) in batches {
            for (&cell, body) in cells.iter().zip(bodies) {
                if let Some(cursor) = cursors.get_mut(index_of(cell)) {
                    let place = (*cursor - first_place) as usize;
                    *cursor += 1;
                    places[place] = *body;
                    (xs[place], ys[place], radii[place]) =
                        (body.position.x, body.position.y, body.radius);
                }
            }
        }
    }
}
