//! The cards' memory. Every card holds the same lists at the same offsets, so any can take any batch.

use std::ops::Range;
use std::sync::Mutex;

use range_alloc::RangeAllocator;

use super::card::{Card, Command, Queue};
use crate::{Error, Result};

/// Every array starts at a multiple of this, so no two share a line of the cache.
const ALIGNMENT: u64 = 256;

pub struct Heap<'a> {
    pub cards: &'a [Box<dyn Card>],
    free: Mutex<RangeAllocator<u64>>,
}

/// Some of a heap's memory, until it is dropped.
pub struct Lease<'a> {
    heap: &'a Heap<'a>,
    range: Range<u64>,
}

impl<'a> Heap<'a> {
    /// The heap of cards that have each reserved `bytes`.
    pub fn new(cards: &'a [Box<dyn Card>], bytes: usize) -> Heap<'a> {
        Heap { cards, free: Mutex::new(RangeAllocator::new(0..bytes as u64)) }
    }

    /// Makes room for arrays of these sizes in bytes, and gives their offsets.
    pub fn lease<const N: usize>(&self, sizes: [usize; N]) -> Result<([u64; N], Lease<'_>)> {
        let mut length = 0;
        let offsets = sizes.map(|size| {
            let offset = length;
            length += (size as u64).max(1).next_multiple_of(ALIGNMENT);
            offset
        });
        let range = self.free.lock().unwrap().allocate_range(length);
        let range = range.map_err(|_| Error::Gpu("the lists outgrew the card's memory".into()))?;
        Ok((offsets.map(|offset| range.start + offset), Lease { heap: self, range }))
    }

    /// Copies arrays to every card, and gives their offsets.
    pub fn store<const N: usize>(&self, arrays: [&[u8]; N]) -> Result<([u64; N], Lease<'_>)> {
        let (offsets, lease) = self.lease(arrays.map(<[u8]>::len))?;
        let filled = offsets.into_iter().zip(arrays).filter(|(_, bytes)| !bytes.is_empty());
        let mut writes = Vec::from_iter(filled.map(|(at, bytes)| Command::Write { at, bytes }));
        self.cards.iter().try_for_each(|card| card.execute(Queue::Lists, &mut writes))?;
        Ok((offsets, lease))
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.heap.free.lock().unwrap().free_range(self.range.clone());
    }
}
