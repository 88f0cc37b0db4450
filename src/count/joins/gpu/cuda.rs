//! Cards by way of NVIDIA's driver.

use std::ffi::{CStr, c_int, c_uint};
use std::ptr;

use super::card::{Card, Command, Launch, Limits, Queue};
use super::driver::{Driver, Handle, Status};
use super::job::Kernel;
use crate::{Error, Result};

const PTX: &str = concat!(include_str!("kernels.ptx"), "\0");
const KERNELS: [Kernel; 4] = [Kernel::CountPairs, Kernel::Weigh, Kernel::SumLanes, Kernel::SumHits];
/// The compute capability that the PTX is made for.
const LEAST_CAPABILITY: (u32, u32) = (7, 5);

// From `cuda.h`.
const CONTEXT_SLEEPS_WHILE_WAITING: c_uint = 4;
const STREAM_NON_BLOCKING: c_uint = 1;
const KERNEL_MAX_DYNAMIC_SHARED_BYTES: c_uint = 8;

#[derive(Clone, Copy)]
enum Attribute {
    MaxThreadsPerBlock = 1,
    MultiprocessorCount = 16,
    KernelExecTimeout = 17,
    CapabilityMajor = 75,
    CapabilityMinor = 76,
    MaxSharedMemoryPerMultiprocessor = 81,
    MaxSharedMemoryPerBlockOptin = 97,
    ReservedSharedMemoryPerBlock = 111,
}

/// A visible GPU. Nothing has been started on it.
#[derive(Clone)]
pub struct Found {
    driver: &'static Driver,
    device: c_int,
    pub name: String,
    pub multiprocessors: u32,
    pub drives_display: bool,
    capability: (u32, u32),
}

/// The visible GPUs. It fails only if there is a driver, and something is wrong with it.
pub fn find() -> Result<Vec<Found>> {
    let Some(driver) = Driver::get()? else { return Ok(Vec::new()) };
    let mut count = 0;
    // SAFETY: the driver is started.
    driver.check("the NVIDIA driver", unsafe { (driver.cuDeviceGetCount)(&mut count) })?;
    (0..count).map(|ordinal| Found::new(driver, ordinal)).collect()
}

impl Found {
    fn new(driver: &'static Driver, ordinal: c_int) -> Result<Found> {
        let (source, mut device, mut name) = (format!("GPU {ordinal}"), 0, [0u8; 256]);
        // SAFETY: the name has room for 255 bytes and a zero.
        unsafe {
            driver.check(&source, (driver.cuDeviceGet)(&mut device, ordinal))?;
            driver
                .check(&source, (driver.cuDeviceGetName)(name.as_mut_ptr().cast(), 255, device))?;
        }
        let name = CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy();
        let ask = |attribute| ask(driver, &name, device, attribute);
        Ok(Found {
            driver,
            device,
            name: name.to_string(),
            multiprocessors: ask(Attribute::MultiprocessorCount)?,
            drives_display: ask(Attribute::KernelExecTimeout)? != 0,
            capability: (ask(Attribute::CapabilityMajor)?, ask(Attribute::CapabilityMinor)?),
        })
    }

    pub fn is_new_enough(&self) -> bool {
        self.capability >= LEAST_CAPABILITY
    }

    /// Starts the card and loads the kernels.
    pub fn open(&self) -> Result<Box<dyn Card>> {
        if !self.is_new_enough() {
            let (name, (major, minor)) = (&self.name, self.capability);
            let cause = format!("{name} has compute capability {major}.{minor}, and 7.5 is needed");
            return Err(Error::Gpu(cause));
        }
        let context = Context::new(self.clone())?;
        let limits = context.enter(|| context.limits())?;
        let (kernels, queues) =
            context.enter(|| Ok((context.load_kernels(limits)?, context.new_queues()?)))?;
        Ok(Box::new(Cuda { context, limits, kernels, queues, memory: 0 }))
    }
}

fn ask(driver: &Driver, name: &str, device: c_int, attribute: Attribute) -> Result<u32> {
    let mut answer = 0;
    // SAFETY: `device` came from the driver.
    let status = unsafe { (driver.cuDeviceGetAttribute)(&mut answer, attribute as c_uint, device) };
    driver.check(name, status).map(|()| answer as u32)
}

/// A context of the count's own, which owns all that is made in it. The card's primary context is
/// shared with the rest of the process, and by default spins a core while it waits.
struct Context {
    card: Found,
    handle: Handle,
}

impl Context {
    fn new(card: Found) -> Result<Context> {
        let (driver, mut handle) = (card.driver, Handle::default());
        // SAFETY: `device` came from the driver.
        driver.check(&card.name, unsafe {
            (driver.cuCtxCreate_v2)(&mut handle, CONTEXT_SLEEPS_WHILE_WAITING, card.device)
        })?;
        let context = Context { card, handle };
        context.leave().map(|()| context)
    }

    fn check(&self, status: Status) -> Result<()> {
        self.card.driver.check(&self.card.name, status)
    }

    /// Does `work` with this as the calling thread's context.
    fn enter<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        // SAFETY: the context lives, and several threads may have it at once.
        self.check(unsafe { (self.card.driver.cuCtxPushCurrent_v2)(self.handle) })?;
        let (done, left) = (work(), self.leave());
        done.and_then(|done| left.map(|()| done))
    }

    fn leave(&self) -> Result<()> {
        // SAFETY: this only gives the thread its earlier context back.
        self.check(unsafe { (self.card.driver.cuCtxPopCurrent_v2)(&mut Handle::default()) })
    }

    fn limits(&self) -> Result<Limits> {
        let Found { driver, device, ref name, .. } = self.card;
        let ask = |attribute| ask(driver, name, device, attribute);
        let (mut memory, mut total) = (0, 0);
        // SAFETY: the call only writes to its arguments.
        self.check(unsafe { (driver.cuMemGetInfo_v2)(&mut memory, &mut total) })?;
        Ok(Limits {
            memory,
            threads: ask(Attribute::MaxThreadsPerBlock)?.min(1024),
            shared: ask(Attribute::MaxSharedMemoryPerBlockOptin)?,
            shared_in_pairs: ask(Attribute::MaxSharedMemoryPerMultiprocessor)? / 2
                - ask(Attribute::ReservedSharedMemoryPerBlock)?,
        })
    }

    fn load_kernels(&self, limits: Limits) -> Result<[Handle; 4]> {
        let (driver, shared) = (self.card.driver, limits.shared as c_int);
        let (mut module, mut kernels) = (Handle::default(), [Handle::default(); 4]);
        // SAFETY: the texts end in a zero, and each handle is used only after it was made.
        unsafe {
            self.check((driver.cuModuleLoadData)(&mut module, PTX.as_ptr()))?;
            for kernel in KERNELS {
                let (handle, name) = (&mut kernels[kernel as usize], format!("{kernel:?}\0"));
                self.check((driver.cuModuleGetFunction)(handle, module, name.as_ptr()))?;
                let attribute = KERNEL_MAX_DYNAMIC_SHARED_BYTES;
                self.check((driver.cuFuncSetAttribute)(*handle, attribute, shared))?;
            }
        }
        Ok(kernels)
    }

    fn new_queues(&self) -> Result<[Handle; 2]> {
        let mut queues = [Handle::default(); 2];
        for queue in &mut queues {
            // SAFETY: the call only writes to `queue`.
            self.check(unsafe { (self.card.driver.cuStreamCreate)(queue, STREAM_NON_BLOCKING) })?;
        }
        Ok(queues)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: no thread has the context, and no command is running.
        let _ = unsafe { (self.card.driver.cuCtxDestroy_v2)(self.handle) };
    }
}

struct Cuda {
    context: Context,
    limits: Limits,
    kernels: [Handle; 4],
    queues: [Handle; 2],
    /// The address of the reserved memory.
    memory: u64,
}

impl Cuda {
    /// # Safety
    /// The command stays within the reserved memory, and outlives the queue's work on it.
    unsafe fn start(&self, queue: Handle, command: &mut Command) -> Result<()> {
        let (driver, memory) = (self.context.card.driver, self.memory);
        // SAFETY: as the caller promises. A kernel takes the two 64-bit arguments that it gets.
        self.context.check(unsafe {
            match command {
                Command::Write { at, bytes } => {
                    (driver.cuMemcpyHtoDAsync_v2)(memory + *at, bytes.as_ptr(), bytes.len(), queue)
                }
                Command::Zero { at, bytes } => {
                    (driver.cuMemsetD8Async)(memory + *at, 0, *bytes, queue)
                }
                Command::Read { at, bytes } => {
                    // A copy to ordinary memory would wait for the kernels too, in its own way.
                    self.wait(queue)?;
                    let to = bytes.as_mut_ptr();
                    (driver.cuMemcpyDtoHAsync_v2)(to, memory + *at, bytes.len(), queue)
                }
                &mut Command::Launch(Launch { kernel, jobs, grid, threads, shared }) => {
                    let arguments = [&memory, &jobs.0].map(|value| ptr::from_ref(value).cast());
                    (driver.cuLaunchKernel)(
                        self.kernels[kernel as usize],
                        grid.0,
                        grid.1,
                        1,
                        threads,
                        1,
                        1,
                        shared,
                        queue,
                        arguments.as_ptr(),
                        ptr::null(),
                    )
                }
            }
        })
    }

    fn wait(&self, queue: Handle) -> Result<()> {
        // SAFETY: the queue lives as long as the context.
        self.context.check(unsafe { (self.context.card.driver.cuStreamSynchronize)(queue) })
    }
}

impl Card for Cuda {
    fn name(&self) -> &str {
        &self.context.card.name
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn reserve(&mut self, bytes: usize) -> Result<()> {
        let Cuda { context, memory, .. } = self;
        // SAFETY: the new memory is only ever handed to the driver.
        context
            .enter(|| context.check(unsafe { (context.card.driver.cuMemAlloc_v2)(memory, bytes) }))
    }

    fn execute(&self, queue: Queue, commands: &mut [Command]) -> Result<()> {
        let queue = self.queues[queue as usize];
        self.context.enter(|| {
            // SAFETY: offsets come from the heap, and the queue is waited for even after an error.
            let started =
                commands.iter_mut().try_for_each(|command| unsafe { self.start(queue, command) });
            started.and(self.wait(queue))
        })
    }
}
