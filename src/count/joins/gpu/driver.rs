//! NVIDIA's driver library, which is loaded only when a count asks for a GPU.
//!
//! The few calls are declared here. Generated bindings make a status an enum, which a newer driver's
//! codes fall outside, and they look for `libcuda.so` first, which is often the toolkit's stub.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::OnceLock;
use std::{process, ptr};

use libloading::Library;

use crate::{Error, Result};

const LIBRARY: &str = if cfg!(windows) { "nvcuda.dll" } else { "libcuda.so.1" };
/// CUDA 11.2, the first whose driver knows every call and attribute that is used.
const LEAST_VERSION: c_int = 11_020;

/// What a call returns.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
#[must_use]
pub struct Status(c_int);

const SUCCESS: Status = Status(0);
const STUB_LIBRARY: Status = Status(34);
const NO_DEVICE: Status = Status(100);

/// A context, a module, a kernel or a stream: a pointer that only the driver follows.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Handle(usize);

macro_rules! driver_calls {
    ($($call:ident($($name:ident: $type:ty),*);)*) => {
        #[allow(non_snake_case)]
        pub struct Driver {
            $(pub $call: unsafe extern "system" fn($($name: $type),*) -> Status,)*
            /// The process that started it.
            process: u32,
            _library: Library,
        }

        impl Driver {
            fn new(library: Library) -> Result<Driver, libloading::Error> {
                // SAFETY: each call has the type that `cuda.h` gives it, and the library is kept.
                unsafe {
                    Ok(Driver {
                        $($call: *library.get(stringify!($call))?,)*
                        process: process::id(),
                        _library: library,
                    })
                }
            }
        }
    };
}

driver_calls! {
    cuInit(flags: c_uint);
    cuDriverGetVersion(version: &mut c_int);
    cuGetErrorString(status: Status, text: &mut *const c_char);
    cuDeviceGetCount(count: &mut c_int);
    cuDeviceGet(device: &mut c_int, ordinal: c_int);
    cuDeviceGetName(name: *mut c_char, length: c_int, device: c_int);
    cuDeviceGetAttribute(answer: &mut c_int, attribute: c_uint, device: c_int);
    cuCtxCreate_v2(context: &mut Handle, flags: c_uint, device: c_int);
    cuCtxDestroy_v2(context: Handle);
    cuCtxPushCurrent_v2(context: Handle);
    cuCtxPopCurrent_v2(context: &mut Handle);
    cuModuleLoadData(module: &mut Handle, text: *const u8);
    cuModuleGetFunction(kernel: &mut Handle, module: Handle, name: *const u8);
    cuFuncSetAttribute(kernel: Handle, attribute: c_uint, value: c_int);
    cuStreamCreate(stream: &mut Handle, flags: c_uint);
    cuStreamSynchronize(stream: Handle);
    cuMemGetInfo_v2(free: &mut usize, total: &mut usize);
    cuMemAlloc_v2(address: &mut u64, bytes: usize);
    cuMemcpyHtoDAsync_v2(to: u64, from: *const u8, bytes: usize, stream: Handle);
    cuMemcpyDtoHAsync_v2(to: *mut u8, from: u64, bytes: usize, stream: Handle);
    cuMemsetD8Async(to: u64, value: u8, bytes: usize, stream: Handle);
    cuLaunchKernel(
        kernel: Handle, columns: c_uint, rows: c_uint, layers: c_uint,
        threads_x: c_uint, threads_y: c_uint, threads_z: c_uint, shared_bytes: c_uint,
        stream: Handle, arguments: *const *const c_void, extra: *const c_void
    );
}

impl Driver {
    /// The started driver, or `None` on a machine that has no driver or shows no GPU.
    pub fn get() -> Result<Option<&'static Driver>> {
        static DRIVER: OnceLock<Result<Option<Driver>, String>> = OnceLock::new();
        match DRIVER.get_or_init(Driver::start) {
            Err(cause) => Err(Error::Gpu(cause.clone())),
            Ok(Some(driver)) if driver.process != process::id() => Err(Error::Gpu(
                "the driver was started before this process forked, and serves only the parent"
                    .into(),
            )),
            Ok(driver) => Ok(driver.as_ref()),
        }
    }

    fn start() -> Result<Option<Driver>, String> {
        // SAFETY: the driver's library is safe to load.
        let Ok(library) = (unsafe { Library::new(LIBRARY) }) else { return Ok(None) };
        let too_old = || "the NVIDIA driver is older than CUDA 11.2".to_string();
        let driver = Driver::new(library).map_err(|_| too_old())?;
        let mut version = 0;
        // SAFETY: neither call has a precondition.
        let statuses = unsafe { [(driver.cuInit)(0), (driver.cuDriverGetVersion)(&mut version)] };
        match statuses {
            [SUCCESS, SUCCESS] if version < LEAST_VERSION => Err(too_old()),
            [SUCCESS, SUCCESS] => Ok(Some(driver)),
            [NO_DEVICE, _] => Ok(None),
            [STUB_LIBRARY, _] => Err(format!(
                "{LIBRARY} is the CUDA toolkit's stub; take its folder off LD_LIBRARY_PATH"
            )),
            [SUCCESS, failure] | [failure, _] => Err(driver.explain("the NVIDIA driver", failure)),
        }
    }

    /// Fails, in the name of `source`, unless a call succeeded.
    pub fn check(&self, source: &str, status: Status) -> Result<()> {
        if status == SUCCESS { Ok(()) } else { Err(Error::Gpu(self.explain(source, status))) }
    }

    fn explain(&self, source: &str, status: Status) -> String {
        let mut text = ptr::null();
        // SAFETY: the call leaves null, or points to a C string that lives as long as the library.
        let text = unsafe {
            let _ = (self.cuGetErrorString)(status, &mut text);
            if text.is_null() { c"failed" } else { CStr::from_ptr(text) }
        };
        format!("{source}: {} (CUDA error {})", text.to_string_lossy(), status.0)
    }
}
