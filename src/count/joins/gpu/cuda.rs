//! Cards by way of NVIDIA's driver, which is loaded only when a count asks for them.

use std::sync::Arc;

use cudarc::driver::sys::CUdevice_attribute::{self, *};
use cudarc::driver::sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
use cudarc::driver::{
    CudaContext, CudaFunction, CudaStream, DriverError, LaunchConfig, PushKernelArg, result, sys,
};
use cudarc::nvrtc::Ptx;

use super::card::{Card, Command, Launch, Limits, Queue};
use super::job::Kernel;
use crate::{Error, Result};

const PTX: &str = include_str!("kernels.ptx");
const KERNELS: [Kernel; 4] = [Kernel::Tally, Kernel::Weigh, Kernel::SumLanes, Kernel::SumHits];
/// The compute capability that the PTX is made for.
const LEAST_CAPABILITY: (u32, u32) = (7, 5);
/// CUDA 11.2, the first whose driver knows every call that is made here.
const LEAST_DRIVER: i32 = 11_020;

/// A visible GPU that is new enough. Nothing has been started on it.
pub struct Found {
    ordinal: usize,
    pub name: String,
    pub multiprocessors: usize,
}

/// Each visible GPU, or why it cannot be used.
pub fn find() -> Result<Vec<Result<Found>>> {
    // SAFETY: the driver's library is safe to load. Without this check, any call would panic.
    if !unsafe { sys::is_culib_present() } {
        return Err(Error::Gpu("no NVIDIA driver is installed".into()));
    }
    let failed = |error| failure("the NVIDIA driver", error);
    let mut version = 0;
    // SAFETY: the call only writes to `version`.
    unsafe { sys::cuDriverGetVersion(&mut version) }.result().map_err(failed)?;
    if version < LEAST_DRIVER {
        return Err(Error::Gpu("the NVIDIA driver is older than CUDA 11.2".into()));
    }
    let count = CudaContext::device_count().map_err(failed)?;
    let describe = |ordinal| {
        let device = result::device::get(ordinal).map_err(failed)?;
        let name = result::device::get_name(device).map_err(failed)?;
        let ask = |question| attribute(device, question).map_err(failed);
        let major = ask(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?;
        let minor = ask(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?;
        if (major, minor) < LEAST_CAPABILITY {
            let cause = format!("{name} has compute capability {major}.{minor}, and 7.5 is needed");
            return Err(Error::Gpu(cause));
        }
        let multiprocessors = ask(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)? as usize;
        Ok(Found { ordinal: ordinal as usize, name, multiprocessors })
    };
    Ok((0..count).map(describe).collect())
}

impl Found {
    /// Starts the card and loads the kernels.
    pub fn open(&self) -> Result<Box<dyn Card>> {
        Ok(Box::new(Cuda::open(self).map_err(|error| failure(&self.name, error))?))
    }
}

struct Cuda {
    name: String,
    limits: Limits,
    context: Arc<CudaContext>,
    queues: [Arc<CudaStream>; 2],
    kernels: Vec<CudaFunction>,
    /// The address of the reserved memory, once there is any.
    memory: u64,
}

impl Cuda {
    fn open(found: &Found) -> Result<Cuda, DriverError> {
        let context = CudaContext::new(found.ordinal)?;
        let ask = |question| attribute(context.cu_device(), question);
        let shared = ask(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?;
        let shared_in_pairs = ask(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)? / 2
            - ask(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK)?;
        let threads = ask(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?.min(1024);

        let module = context.load_module(Ptx::from_src(PTX))?;
        let load = |kernel| {
            let function = module.load_function(&format!("{kernel:?}"))?;
            function
                .set_attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shared as i32)?;
            Ok(function)
        };
        let kernels = KERNELS.into_iter().map(load).collect::<Result<_, _>>()?;
        let queues = [context.new_stream()?, context.new_stream()?];
        let limits = Limits { memory: context.mem_get_info()?.0, threads, shared, shared_in_pairs };
        Ok(Cuda { name: found.name.clone(), limits, context, queues, kernels, memory: 0 })
    }

    /// # Safety
    /// The command stays within the reserved memory, and outlives the stream's work on it.
    unsafe fn start(&self, stream: &CudaStream, command: &mut Command) -> Result<(), DriverError> {
        let (memory, queue) = (self.memory, stream.cu_stream());
        // SAFETY: as the caller promises. A kernel takes the two 64-bit arguments that it gets.
        unsafe {
            match command {
                Command::Write { at, bytes } => {
                    result::memcpy_htod_async(memory + *at, bytes, queue)
                }
                Command::Zero { at, bytes } => {
                    result::memset_d8_async(memory + *at, 0, *bytes, queue)
                }
                Command::Read { at, bytes } => {
                    result::memcpy_dtoh_async(bytes, memory + *at, queue)
                }
                &mut Command::Launch(Launch { kernel, jobs, grid, threads, shared }) => {
                    let config = LaunchConfig {
                        grid_dim: (grid.0, grid.1, 1),
                        block_dim: (threads, 1, 1),
                        shared_mem_bytes: shared,
                    };
                    let mut launch = stream.launch_builder(&self.kernels[kernel as usize]);
                    launch.arg(&memory).arg(&jobs.0).launch(config).map(drop)
                }
            }
        }
    }
}

impl Card for Cuda {
    fn name(&self) -> &str {
        &self.name
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn reserve(&mut self, bytes: usize) -> Result<()> {
        // SAFETY: the new memory is only ever handed to the driver.
        let memory =
            self.context.bind_to_thread().and_then(|()| unsafe { result::malloc_sync(bytes) });
        self.memory = memory.map_err(|error| failure(&self.name, error))?;
        Ok(())
    }

    fn execute(&self, queue: Queue, commands: &mut [Command]) -> Result<()> {
        let stream = &self.queues[queue as usize];
        let started = self.context.bind_to_thread().and_then(|()| {
            // SAFETY: offsets come from the heap, and the stream is waited for even after an error.
            commands.iter_mut().try_for_each(|command| unsafe { self.start(stream, command) })
        });
        started.and(stream.synchronize()).map_err(|error| failure(&self.name, error))
    }
}

impl Drop for Cuda {
    fn drop(&mut self) {
        if self.memory != 0 && self.context.bind_to_thread().is_ok() {
            // SAFETY: `reserve` allocated it, and no command is running.
            let _ = unsafe { result::free_sync(self.memory) };
        }
    }
}

fn attribute(device: sys::CUdevice, question: CUdevice_attribute) -> Result<u32, DriverError> {
    // SAFETY: `device` came from the driver.
    unsafe { result::device::get_attribute(device, question) }.map(|answer| answer as u32)
}

fn failure(source: &str, error: DriverError) -> Error {
    let cause = error.error_string().map_or("failed".into(), |text| text.to_string_lossy());
    Error::Gpu(format!("{source}: {cause} ({:?})", error.0))
}
