//! How much memory a count may take.

use std::{fs, path::Path};

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

pub const MIB: usize = 1 << 20;
/// The program itself and the allocator's slack.
pub const BASE_BYTES: usize = 8 * MIB;
/// A thread's stack, tables and small buffers.
pub const THREAD_BYTES: usize = MIB;

/// Three quarters of what the machine has free, or of what this process's cgroup has left.
pub fn default_allowance() -> usize {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let free = Some(System::new_with_specifics(ram).available_memory()).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let left = cgroup_room(Path::new("/sys/fs/cgroup"), &groups);
    let bytes = free.into_iter().chain(left).min().unwrap_or(u64::MAX);
    usize::try_from(bytes / 4 * 3).unwrap_or(usize::MAX)
}

/// Gives freed memory back to the system. glibc otherwise keeps a freed list for the thread that
/// built it, which can double what the process holds.
pub fn release_freed() {
    // SAFETY: `malloc_trim` locks the allocator, and touches no memory that is in use.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Asks for huge pages under `len` values from `start` on, which spares a scattered walk over them
/// most of its misses in the page tables. It changes nothing else of the process.
pub fn prefer_huge_pages<T>(_start: *const T, _len: usize) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const HUGE_PAGE: usize = 2 * MIB;
        let first = _start.addr().next_multiple_of(HUGE_PAGE);
        let bytes = (_start.addr() + _len * size_of::<T>()).saturating_sub(first);
        // SAFETY: this advice changes no byte, and a failure only leaves the pages as they were.
        unsafe {
            libc::madvise(first as *mut _, bytes / HUGE_PAGE * HUGE_PAGE, libc::MADV_HUGEPAGE)
        };
    }
}

/// The bytes that this process has in memory, if the system tells.
pub fn in_use() -> Option<usize> {
    let (mut system, own) = (System::new(), sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory);
    system.process(own)?.memory().try_into().ok()
}

/// The files in which one version of cgroups tells of a group's memory.
struct Files {
    /// Past any of these the group is killed, or slowed to a crawl.
    limits: &'static [&'static str],
    used: &'static str,
    /// The lines of `memory.stat` with the file cache, which counts as used but gives way.
    cache: [&'static str; 2],
}

const VERSION_1: Files = Files {
    limits: &["memory.limit_in_bytes"],
    used: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};
const VERSION_2: Files = Files {
    limits: &["memory.max", "memory.high"],
    used: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// The least room in the cgroups of a process or above them: Slurm limits a job's, not its tasks'.
fn cgroup_room(root: &Path, groups: &str) -> Option<u64> {
    let mut rooms = Vec::new();
    for line in groups.lines() {
        let (group, files) = match line.split_once(':').and_then(|(_, rest)| rest.split_once(":/"))
        {
            Some(("", group)) => (root.join(group), VERSION_2),
            Some(("memory", group)) => (root.join("memory").join(group), VERSION_1),
            _ => continue,
        };
        for folder in group.ancestors().take_while(|folder| folder.starts_with(root)) {
            rooms.extend(room_in(folder, &files));
        }
    }
    rooms.into_iter().min()
}

/// The bytes that one group can still take, if it has a limit.
fn room_in(folder: &Path, files: &Files) -> Option<u64> {
    let read = |file: &str| fs::read_to_string(folder.join(file)).unwrap_or_default();
    let number = |text: &str| text.trim().parse::<u64>().ok();
    let limit = files.limits.iter().filter_map(|file| number(&read(file))).min()?;
    let mut used = number(&read(files.used)).unwrap_or(0);
    for (name, bytes) in read("memory.stat").lines().filter_map(|line| line.split_once(' ')) {
        if files.cache.contains(&name) {
            used = used.saturating_sub(number(bytes).unwrap_or(0));
        }
    }
    Some(limit.saturating_sub(used))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cgroup_with_the_least_room_above_the_process_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("job/memory.max", "2000\n"),
            ("job/task/memory.max", "max\n"),
            ("busy/memory.max", "9000\n"),
            ("busy/memory.high", "5000\n"),
            ("busy/memory.current", "4000\n"),
            ("busy/memory.stat", "anon 1000\nfile 3000\ninactive_file 2000\nactive_file 500\n"),
            ("other/memory.max", "5\n"),
            ("memory/old/memory.limit_in_bytes", "700\n"),
            ("memory/old/memory.usage_in_bytes", "100\n"),
        ] {
            let file = root.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        assert_eq!(cgroup_room(root.path(), "0::/job/task\n"), Some(2000));
        assert_eq!(cgroup_room(root.path(), "0::/busy\n"), Some(3500));
        assert_eq!(cgroup_room(root.path(), "5:cpu:/other\n4:memory:/old\n"), Some(600));
        assert_eq!(cgroup_room(root.path(), "0::/\n"), None);
    }
}
