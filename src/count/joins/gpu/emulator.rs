//! A card for the tests, which runs the kernels' source on the host.
//!
//! Each GPU thread is a coroutine on the calling thread, so runs repeat exactly and a panic ends the
//! launch. A warp runs as far ahead of the next as barriers let it, and a thread likewise within its
//! warp, so a missing barrier shows. Memory starts as junk. The emulator panics at an access that is
//! out of bounds or misaligned, and at a barrier that only some of its threads reach.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;
use std::sync::Mutex;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};

use super::card::{Card, Command, Launch, Limits, Queue};
use super::job::Array;
use super::kernels::{
    self,
    thread::{Thread, WARP},
};
use crate::Result;

const JUNK: u8 = 0xa5;
const JUNK_BYTES: usize = 16 << 20;
const STACK_BYTES: usize = 256 << 10;

pub struct Emulator {
    limits: Limits,
    memory: Mutex<Vec<u8>>,
}

impl Emulator {
    pub fn new(limits: Limits) -> Emulator {
        Emulator { limits, memory: Mutex::default() }
    }
}

impl Card for Emulator {
    fn name(&self) -> &str {
        "the emulator"
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn reserve(&mut self, bytes: usize) -> Result<()> {
        assert!(bytes <= self.limits.memory);
        // Most of a large card is never used, and zeros cost the host nothing until they are.
        let mut memory = vec![0; bytes];
        memory[..bytes.min(JUNK_BYTES)].fill(JUNK);
        self.memory = Mutex::new(memory);
        Ok(())
    }

    fn execute(&self, _: Queue, commands: &mut [Command]) -> Result<()> {
        let memory = &mut *self.memory.lock().unwrap();
        for command in commands {
            match command {
                Command::Write { at, bytes } => {
                    memory[*at as usize..][..bytes.len()].copy_from_slice(bytes)
                }
                Command::Zero { at, bytes } => memory[*at as usize..][..*bytes].fill(0),
                Command::Read { at, bytes } => {
                    bytes.copy_from_slice(&memory[*at as usize..][..bytes.len()])
                }
                Command::Launch(launch @ Launch { grid: (1.., 1..=65_535), .. }) => {
                    assert!(launch.threads <= self.limits.threads && launch.threads % WARP == 0);
                    assert!(launch.shared <= self.limits.shared);
                    *memory = run(*launch, std::mem::take(memory));
                }
                Command::Launch(launch) => panic!("no card takes a grid of {:?}", launch.grid),
            }
        }
        Ok(())
    }
}

/// Where a thread waits, and the value that it shows its warp there.
#[derive(Clone, Copy)]
struct Pause(Barrier, u32);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Barrier {
    Warp(&'static Location<'static>),
    Group(&'static Location<'static>),
    End,
}

struct Machine {
    launch: Launch,
    memory: RefCell<Vec<u8>>,
    shared: RefCell<Vec<u8>>,
    /// What the threads of the running warp showed at their last barrier.
    shown: RefCell<[u32; WARP as usize]>,
}

thread_local! {
    /// Making a stack takes longer than most threads run.
    static SPARE_STACKS: RefCell<Vec<DefaultStack>> = RefCell::default();
}

type Running = Coroutine<(), Pause, ()>;

fn run(launch: Launch, memory: Vec<u8>) -> Vec<u8> {
    let (memory, shared) = (RefCell::new(memory), RefCell::new(vec![0; launch.shared as usize]));
    let machine = Rc::new(Machine { launch, memory, shared, shown: RefCell::default() });
    let (columns, rows) = launch.grid;
    let groups = (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)));
    let start = |id| {
        let (machine, groups) = (machine.clone(), groups.clone());
        let stack = SPARE_STACKS.with_borrow_mut(Vec::pop);
        let stack = stack.unwrap_or_else(|| DefaultStack::new(STACK_BYTES).unwrap());
        Running::with_stack(stack, move |yielder, ()| {
            for group in groups {
                let thread = Emulated { machine: &machine, yielder, id, group };
                kernels::run(&thread, launch.kernel, launch.jobs);
                thread.pause(Barrier::End, 0);
            }
        })
    };
    let mut threads = Vec::from_iter((0..launch.threads).map(start));
    for _ in groups {
        machine.shared.borrow_mut().fill(JUNK);
        let warps = WARP as usize;
        while agreed(threads.chunks_mut(warps).map(|warp| run_warp(&machine, warp))) != Barrier::End
        {
        }
    }
    for mut thread in threads {
        thread.resume(());
        SPARE_STACKS.with_borrow_mut(|stacks| stacks.push(thread.into_stack()));
    }
    machine.memory.take()
}

/// Runs a warp until it must wait for its group.
fn run_warp(machine: &Machine, warp: &mut [Running]) -> Barrier {
    loop {
        let pauses: [Pause; WARP as usize] =
            std::array::from_fn(|position| warp[position].resume(()).as_yield().unwrap());
        machine.shown.replace(pauses.map(|pause| pause.1));
        match agreed(pauses.iter().map(|pause| pause.0)) {
            Barrier::Warp(_) => {}
            barrier => return barrier,
        }
    }
}

fn agreed(mut barriers: impl Iterator<Item = Barrier>) -> Barrier {
    let first = barriers.next().unwrap();
    barriers.for_each(|barrier| assert_eq!(barrier, first, "threads wait at different barriers"));
    first
}

struct Emulated<'a> {
    machine: &'a Machine,
    yielder: &'a Yielder<(), Pause>,
    id: u32,
    group: (u32, u32),
}

impl Emulated<'_> {
    fn pause(&self, barrier: Barrier, value: u32) {
        self.yielder.suspend(Pause(barrier, value));
    }

    fn update<T: Copy>(&self, array: Array<T>, index: u32, change: impl FnOnce(T) -> T) {
        let changed = change(self.load(array, index));
        let mut memory = self.machine.memory.borrow_mut();
        let item = &mut memory[array.skip(index).0 as usize..][..size_of::<T>()];
        // SAFETY: the slice has room for a `T`.
        unsafe { item.as_mut_ptr().cast::<T>().write_unaligned(changed) }
    }
}

impl Thread for Emulated<'_> {
    fn id(&self) -> u32 {
        self.id
    }

    fn threads(&self) -> u32 {
        self.machine.launch.threads
    }

    fn group(&self) -> (u32, u32) {
        self.group
    }

    fn load<T: Copy>(&self, array: Array<T>, index: u32) -> T {
        let (memory, at) = (self.machine.memory.borrow(), array.skip(index).0 as usize);
        assert!(at.is_multiple_of(align_of::<T>()));
        // SAFETY: the slice holds a `T`, and the kernels load only types that any bytes make.
        unsafe { memory[at..][..size_of::<T>()].as_ptr().cast::<T>().read_unaligned() }
    }

    fn store(&self, array: Array<u32>, index: u32, value: u32) {
        self.update(array, index, |_| value);
    }

    fn add(&self, array: Array<u32>, index: u32, value: u32) {
        self.update(array, index, |old| old + value);
    }

    fn add_wide(&self, array: Array<u64>, index: u32, value: u64) {
        self.update(array, index, |old| old + value);
    }

    fn shared(&self) -> u32 {
        0
    }

    fn read<const WORDS: usize>(&self, address: u32) -> [u32; WORDS] {
        assert!(address.is_multiple_of(4 * WORDS as u32));
        bytemuck::pod_read_unaligned(&self.machine.shared.borrow()[address as usize..][..4 * WORDS])
    }

    fn write<const WORDS: usize>(&self, address: u32, words: [u32; WORDS]) {
        assert!(address.is_multiple_of(4 * WORDS as u32));
        let mut shared = self.machine.shared.borrow_mut();
        shared[address as usize..][..4 * WORDS].copy_from_slice(bytemuck::cast_slice(&words));
    }

    #[track_caller]
    fn sync_group(&self) {
        self.pause(Barrier::Group(Location::caller()), 0);
    }

    #[track_caller]
    fn sync_warp(&self) {
        self.pause(Barrier::Warp(Location::caller()), 0);
    }

    #[track_caller]
    fn shuffle(&self, value: u32, position: u32) -> u32 {
        self.pause(Barrier::Warp(Location::caller()), value);
        self.machine.shown.borrow()[(position % WARP) as usize]
    }

    #[track_caller]
    fn vote(&self, yes: bool) -> u32 {
        self.pause(Barrier::Warp(Location::caller()), u32::from(yes) << self.position());
        self.machine.shown.borrow().iter().sum()
    }

    fn highest_bit(&self, bits: u32) -> u32 {
        bits.ilog2()
    }
}
