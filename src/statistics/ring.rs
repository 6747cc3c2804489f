//! The latest entries of a list that only grows at its end.

use std::collections::VecDeque;

/// An index counts from the list's very first entry, whether or not that is still held.
#[derive(Debug, Clone)]
pub struct Ring<T> {
    entries: VecDeque<T>,
    forgotten: u64,
    capacity: usize,
}

impl<T: Copy + Default> Ring<T> {
    /// The room is reserved at once, since growing would copy it all in the middle of a live frame.
    pub fn with_capacity(capacity: usize) -> Self {
        Self { entries: VecDeque::with_capacity(capacity), forgotten: 0, capacity }
    }

    pub fn unlimited() -> Self {
        Self { entries: VecDeque::new(), forgotten: 0, capacity: usize::MAX }
    }

    pub fn entries(&self) -> &VecDeque<T> {
        &self.entries
    }

    pub fn forgotten(&self) -> u64 {
        self.forgotten
    }

    pub fn end(&self) -> u64 {
        self.forgotten + self.entries.len() as u64
    }

    pub fn get(&self, index: u64) -> Option<&T> {
        self.entries.get(index.checked_sub(self.forgotten)? as usize)
    }

    pub fn push(&mut self, entry: T) {
        if self.entries.len() == self.capacity {
            self.entries.pop_front();
            self.forgotten += 1;
        }
        self.entries.push_back(entry);
    }

    pub fn truncate(&mut self, end: u64) {
        self.forgotten = self.forgotten.min(end);
        self.entries.truncate((end - self.forgotten) as usize);
    }

    pub fn forget_before(&mut self, index: u64) {
        let count = index.min(self.end()).saturating_sub(self.forgotten);
        self.entries.drain(..count as usize);
        self.forgotten += count;
    }

    /// Makes the system hand over its pages now, rather than one by one in the middle of live frames.
    pub fn claim_memory(&mut self) {
        let held = self.entries.len();
        self.entries.resize(self.capacity, T::default());
        std::hint::black_box(&mut self.entries).truncate(held);
    }

    pub fn release_memory(&mut self) {
        self.entries.shrink_to_fit();
    }

    pub fn bytes(&self) -> usize {
        self.entries.len() * size_of::<T>()
    }
}
