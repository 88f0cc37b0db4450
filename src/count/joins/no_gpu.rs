//! Takes the place of `gpu` in a build without that feature.

use super::backend::Backend;
use super::device::Device;
use crate::count::plan::units::Terms;
use crate::{Control, Error, Result};

pub fn names() -> Vec<String> {
    Vec::new()
}

pub fn require() -> Result<()> {
    Err(Error::Gpu("this build lacks the `gpu` feature".into()))
}

pub fn choose<'a>(
    _terms: &'a Terms,
    device: Device,
    _cost: u64,
    _memory: usize,
    _control: &Control,
) -> Result<Option<Box<dyn Backend + 'a>>> {
    if device == Device::Gpu {
        require()?;
    }
    Ok(None)
}
