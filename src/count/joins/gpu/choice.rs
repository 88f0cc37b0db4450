//! Decides whether a count goes to the GPUs, and to which.

use super::card::Card;
use super::cuda::{self, Found};
use super::layout::MIB;
use super::{Gpus, self_check, with_advice};
use crate::count::joins::backend::Backend;
use crate::count::joins::device::Device;
use crate::count::plan::units::Terms;
use crate::{Control, Error, Result};

/// A card with less memory free would only hold the others back.
const LEAST_CARD_BYTES: usize = 512 * MIB;
/// So would one that is this many times slower than the fastest, so `auto` leaves it out.
const MOST_SLOWDOWN: f64 = 4.0;
/// Starting the driver and checking a card take about as long as this cost does on one thread.
const START_COST: f64 = 1e7;

/// The names of the GPUs that a count can use.
pub fn names() -> Vec<String> {
    let usable = cuda::find().unwrap_or_default().into_iter().filter(Found::is_new_enough);
    usable.map(|found| found.name).collect()
}

/// Fails unless there is a usable GPU.
pub fn require() -> Result<()> {
    open(&cuda::find()?, &Control::new()).map(drop)
}

/// The GPUs that are to count, once they have passed their self-check. `cost` is that of the table
/// joins, and `memory` is the host's.
pub fn choose<'a>(
    terms: &'a Terms,
    device: Device,
    cost: u64,
    memory: usize,
    control: &Control,
) -> Result<Option<Box<dyn Backend + 'a>>> {
    let prepare = |cards| -> Result<Box<dyn Backend>> {
        let gpus = Gpus::within_host(terms, cards, memory, control.threads())?;
        self_check::run(&gpus, control)?;
        Ok(Box::new(gpus))
    };
    match device {
        Device::Cpu => Ok(None),
        Device::Gpu => {
            let opened = cuda::find().and_then(|found| open(&found, control));
            opened.and_then(|(cards, _)| prepare(cards)).map(Some).map_err(with_advice)
        }
        Device::Auto => {
            let n = terms.iter().next().map_or(0, |term| term.n);
            let cpu_speed = control.threads() as f64 * merging_gain(n);
            let cards = cards_that_gain(cost as f64, cpu_speed, control);
            match cards.and_then(|cards| cards.map(prepare).transpose()) {
                Err(error @ Error::Gpu(_)) => {
                    control.notify(format!("{error}; counting on the CPU"));
                    Ok(None)
                }
                chosen => chosen,
            }
        }
    }
}

/// How many times as fast as by the table joins the CPU counts. The GPU has only those.
fn merging_gain(n: usize) -> f64 {
    match n {
        ..=23 => 1.0,
        24 | 25 => 1.5,
        26 | 27 => 3.0,
        28 | 29 => 6.0,
        30.. => 9.0,
    }
}

/// A card's speed, in threads that run the table joins. A multiprocessor is about as fast as one,
/// unless it must draw the screen too.
fn speed(card: &Found) -> f64 {
    f64::from(card.multiprocessors) * if card.drives_display { 0.5 } else { 1.0 }
}

/// The opened cards, if they would finish this cost of work before the CPU.
fn cards_that_gain(
    cost: f64,
    cpu_speed: f64,
    control: &Control,
) -> Result<Option<Vec<Box<dyn Card>>>> {
    let gains_at = |speed: f64| START_COST + cost / speed < cost / cpu_speed;
    // The driver is left alone unless the fastest imaginable card would gain.
    if !gains_at(f64::INFINITY) {
        return Ok(None);
    }
    let mut found = cuda::find()?;
    let fastest = found.iter().filter(|card| card.is_new_enough()).map(speed).fold(0.0, f64::max);
    found.retain(|card| speed(card) * MOST_SLOWDOWN >= fastest);
    if found.is_empty() || !gains_at(found.iter().map(speed).sum()) {
        return Ok(None);
    }
    let (cards, speed) = open(&found, control)?;
    Ok(gains_at(speed).then_some(cards))
}

/// Opens the usable cards, tells the user of the others, and gives the joint speed too.
fn open(found: &[Found], control: &Control) -> Result<(Vec<Box<dyn Card>>, f64)> {
    let (mut cards, mut joint_speed, mut refusals) = (Vec::new(), 0.0, Vec::new());
    for card in found {
        match card.open().and_then(with_room) {
            Ok(opened) => {
                cards.push(opened);
                joint_speed += speed(card);
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    if cards.is_empty() {
        let none = || Error::Gpu("no NVIDIA driver is installed, or it shows no GPU".into());
        return Err(refusals.pop().unwrap_or_else(none));
    }
    for refusal in refusals {
        control.notify(format!("{refusal}; counting without that card"));
    }
    Ok((cards, joint_speed))
}

fn with_room(card: Box<dyn Card>) -> Result<Box<dyn Card>> {
    let free = card.limits().memory;
    if free < LEAST_CARD_BYTES {
        return Err(Error::Gpu(format!("{} has only {} MiB free", card.name(), free / MIB)));
    }
    Ok(card)
}
