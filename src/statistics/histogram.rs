//! How many times of each length there were, in memory that does not grow with their number.

use super::nearest_rank;
use crate::units::Nanos;

/// Times that agree in this many leading bits share a bin, which is then under 0.1% wide.
const SIGNIFICANT_BITS: u32 = 11;
const BINS_A_PAGE: usize = 16;

/// It is sparse because every checkpoint holds a copy, and it keeps each bin's sum so that means come
/// out nearly exact. A tree would cost a sixth of each frame of a run.
#[derive(Debug, Clone, Default)]
pub struct Histogram {
    /// For each page of neighbouring bins from `first_page` on: its place in `pages`, if it is in use.
    places: Vec<Option<u16>>,
    pages: Vec<[Bin; BINS_A_PAGE]>,
    first_page: usize,
    count: u64,
    longest: Nanos,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Bin {
    pub count: u64,
    pub sum: Nanos,
}

impl Bin {
    pub fn mean(self) -> f64 {
        self.sum as f64 / self.count as f64
    }
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, time: Nanos) {
        let ignored = (Nanos::BITS - time.leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
        let number = ((ignored as usize) << (SIGNIFICANT_BITS - 1)) + (time >> ignored) as usize;
        let page = number / BINS_A_PAGE;
        let known = self.places.get(page.wrapping_sub(self.first_page)).copied().flatten();
        let place = known.unwrap_or_else(|| self.add_page(page));
        let bin = &mut self.pages[usize::from(place)][number % BINS_A_PAGE];
        bin.count += 1;
        bin.sum += time;
        self.count += 1;
        self.longest = self.longest.max(time);
    }

    #[cold]
    fn add_page(&mut self, page: usize) -> u16 {
        let place = self.pages.len() as u16;
        self.pages.push(Default::default());
        if place == 0 {
            self.first_page = page;
        } else if page < self.first_page {
            self.places.splice(..0, std::iter::repeat_n(None, self.first_page - page));
            self.first_page = page;
        }
        self.places.resize(self.places.len().max(page - self.first_page + 1), None);
        self.places[page - self.first_page] = Some(place);
        place
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn longest(&self) -> Nanos {
        self.longest
    }

    /// The bins that are in use, shortest first.
    pub fn bins(&self) -> impl DoubleEndedIterator<Item = Bin> {
        let pages = self.places.iter().flatten().map(|&place| self.pages[usize::from(place)]);
        pages.flatten().filter(|bin| bin.count > 0)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.places[..]) + size_of_val(&self.pages[..])
    }

    /// The time that so many thousandths of all are within. It is zero if there are none.
    pub fn percentile(&self, thousandths: u64) -> f64 {
        let rank = nearest_rank(self.count, thousandths);
        let mut counted = 0;
        let reaches_it = |bin: &Bin| {
            counted += bin.count;
            counted > rank
        };
        self.bins().find(reaches_it).map_or(0.0, Bin::mean)
    }

    pub fn mean_of_longest(&self, count: u64) -> f64 {
        let mut wanted = count;
        let mut sum = 0.0;
        for bin in self.bins().rev() {
            let taken = wanted.min(bin.count);
            sum += taken as f64 * bin.mean();
            wanted -= taken;
        }
        sum / count as f64
    }
}

impl FromIterator<Nanos> for Histogram {
    fn from_iter<I: IntoIterator<Item = Nanos>>(times: I) -> Self {
        let mut histogram = Self::default();
        times.into_iter().for_each(|time| histogram.add(time));
        histogram
    }
}
