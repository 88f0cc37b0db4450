//! Where a count runs.

use std::{fmt, str::FromStr};

use crate::{Error, Result};

/// Where a count runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Device {
    /// The GPUs if there are any and the job is large enough to gain, or else the CPU.
    #[default]
    Auto,
    /// The processor's cores.
    Cpu,
    /// Every visible NVIDIA GPU.
    Gpu,
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["auto", "cpu", "gpu"][*self as usize])
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Device> {
        let device = [Device::Auto, Device::Cpu, Device::Gpu]
            .into_iter()
            .find(|device| device.to_string() == name);
        device
            .ok_or_else(|| Error::Invalid(format!("the device is auto, cpu or gpu, not {name:?}")))
    }
}

/// The names of the GPUs that a count can use. Finding them starts the driver, if there is one.
pub fn gpus() -> Vec<String> {
    super::gpu::names()
}
