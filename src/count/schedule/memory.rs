//! How much memory a count may take.

use std::{fs, path::Path};

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

/// Three quarters of what the machine has free, or of the limit of this process's cgroup.
pub fn default_allowance() -> usize {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let free = Some(System::new_with_specifics(ram).available_memory()).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limit = cgroup_limit(Path::new("/sys/fs/cgroup"), &groups);
    let bytes = free.into_iter().chain(limit).min().unwrap_or(u64::MAX);
    usize::try_from(bytes / 4 * 3).unwrap_or(usize::MAX)
}

/// Where `bytes` come near the `allowance`, has freed lists go back to the system at once. glibc
/// otherwise keeps them for the thread that built them, which can double what the process holds.
pub fn keep_within(allowance: usize, bytes: usize) {
    if bytes > allowance / 4 {
        // SAFETY: `mallopt` locks the allocator, and changes only where later allocations lie.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 16);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 1 << 17);
        }
    }
}

/// The bytes that this process has in memory, if the system tells.
pub fn in_use() -> Option<usize> {
    let (mut system, own) = (System::new(), sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().with_memory().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory);
    system.process(own)?.memory().try_into().ok()
}

/// The least limit on the cgroups of a process or above them: Slurm limits a job's, not its tasks'.
fn cgroup_limit(root: &Path, groups: &str) -> Option<u64> {
    let files =
        groups.lines().filter_map(|line| match line.split_once(':')?.1.split_once(":/")? {
            ("", group) => Some((root.join(group), "memory.max")),
            ("memory", group) => Some((root.join("memory").join(group), "memory.limit_in_bytes")),
            _ => None,
        });
    let least = |(group, file): (std::path::PathBuf, &str)| {
        let folders = group.ancestors().take_while(|folder| folder.starts_with(root));
        folders
            .filter_map(|folder| fs::read_to_string(folder.join(file)).ok()?.trim().parse().ok())
            .min()
    };
    files.filter_map(least).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_cgroup_above_the_process_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/memory.max", "2000\n"),
            ("job/task/memory.max", "max\n"),
            ("other/memory.max", "5\n"),
            ("memory/old/memory.limit_in_bytes", "700\n"),
        ] {
            let file = root.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, limit).unwrap();
        }
        assert_eq!(cgroup_limit(root.path(), "0::/job/task\n"), Some(2000));
        assert_eq!(cgroup_limit(root.path(), "5:cpu:/other\n4:memory:/old\n"), Some(700));
        assert_eq!(cgroup_limit(root.path(), "0::/\n"), None);
    }
}
