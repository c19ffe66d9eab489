//! How much memory the system will let a search take. Only front ends ask: the solver knows just its [`Limits`].
//!
//! [`Limits`]: crate::Limits

use std::fs;
use std::path::Path;

/// Assumed where the system does not tell.
const FALLBACK: u64 = 4 << 30;

/// The limits that `ulimit -v` and `ulimit -d` set, each with the field that says how much of it is used.
const ADDRESSES: (&str, &str) = ("Max address space", "VmSize:");
const DATA: (&str, &str) = ("Max data size", "VmData:");

/// The text of a file, which tests make up.
type Files<'a> = &'a dyn Fn(&Path) -> Option<String>;

/// The tightest of the free memory, the control groups' limits and the process's own, less a margin for what
/// searches do not count: stacks, buffers and the allocator's waste. It reads a few small files.
pub fn available_memory() -> u64 {
    available_by(&read).unwrap_or(FALLBACK)
}

/// Whether `ulimit -v` is in force, under which even addresses that are never used are scarce.
pub fn has_address_limit() -> bool {
    room_in_process(ADDRESSES, &read).is_some()
}

fn read(path: &Path) -> Option<String> {
    fs::read_to_string(path).ok()
}

fn available_by(read: Files) -> Option<u64> {
    let free =
        read(Path::new("/proc/meminfo")).and_then(|text| Some(number_after(&text, "MemAvailable:")? << 10));
    // These count what is reserved and never used, such as most of each thread's stack, so they need a wider margin.
    let own = [ADDRESSES, DATA].into_iter().filter_map(|limit| Some(room_in_process(limit, read)? / 4 * 3));
    let groups = read(Path::new("/proc/self/cgroup")).unwrap_or_default();
    let groups = groups.lines().filter_map(|line| room_in_group(line, read));
    free.into_iter().chain(own).chain(groups).min().map(|bytes| bytes / 8 * 7)
}

fn room_in_process((limit, used): (&str, &str), read: Files) -> Option<u64> {
    let limit = number_after(&read(Path::new("/proc/self/limits"))?, limit)?;
    let used = read(Path::new("/proc/self/status")).and_then(|text| number_after(&text, used));
    Some(limit.saturating_sub(used.unwrap_or(0) << 10))
}

/// The least room in the control group on this line of `/proc/self/cgroup`, and in those above it.
fn room_in_group(line: &str, read: Files) -> Option<u64> {
    let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
    // Cached files give way, so they do not count as used. Shared memory looks like them, and does not give way.
    let (mounts, limits, uses): (&[_], &[_], _) = if controllers.is_empty() {
        (&[""], &["memory.max", "memory.high"], ["anon ", "shmem "])
    } else if controllers.split(',').any(|name| name == "memory") {
        (&["memory", controllers], &["memory.limit_in_bytes"], ["total_rss ", "total_shmem "])
    } else {
        return None;
    };
    let room = |folder: &Path| {
        let limits = limits.iter().filter_map(|file| number_after(&read(&folder.join(file))?, ""));
        let limit = limits.min().filter(|&bytes| bytes < 1 << 62)?;
        let statistics = read(&folder.join("memory.stat")).unwrap_or_default();
        Some(limit.saturating_sub(uses.iter().filter_map(|name| number_after(&statistics, name)).sum()))
    };
    let groups = Path::new(group.trim_start_matches('/')).ancestors();
    let folders = groups.flat_map(|group| {
        mounts.iter().map(move |mount| Path::new("/sys/fs/cgroup").join(mount).join(group))
    });
    folders.filter_map(|folder| room(&folder)).min()
}

/// The number that follows `name` at the start of a line. A word there, such as `max`, is no limit.
fn number_after(text: &str, name: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn available_with(files: &[(&str, &str)]) -> Option<u64> {
        let read =
            |path: &Path| files.iter().find(|file| Path::new(file.0) == path).map(|file| file.1.into());
        available_by(&read)
    }

    #[test]
    fn the_tightest_limit_decides() {
        let mut files = vec![
            ("/proc/meminfo", "MemTotal: 99 kB\nMemAvailable:   16 kB\n"),
            ("/proc/self/cgroup", "0::/jobs/one\n"),
            ("/sys/fs/cgroup/jobs/one/memory.max", "max\n"),
        ];
        assert_eq!(available_with(&files), Some(14 << 10));
        files.push(("/sys/fs/cgroup/jobs/memory.max", "9000\n"));
        files.push(("/sys/fs/cgroup/jobs/memory.stat", "anon 1000\nfile 5000\n"));
        assert_eq!(available_with(&files), Some(7000));
        files.push(("/proc/self/limits", "Max address space   3200   unlimited   bytes\n"));
        assert_eq!(available_with(&files), Some(2100));
        files.push(("/proc/self/status", "VmSize:  2 kB\nVmData:  1 kB\n"));
        assert_eq!(available_with(&files), Some(756));
    }

    #[test]
    fn the_data_limit_counts_what_is_left_of_it() {
        let files = [
            ("/proc/self/limits", "Max data size   4224   4224   bytes\nMax address space   unlimited\n"),
            ("/proc/self/status", "VmSize:  9 kB\nVmData:  1 kB\n"),
        ];
        assert_eq!(available_with(&files), Some(2100));
    }

    #[test]
    fn a_soft_limit_and_shared_memory_count() {
        let files = [
            ("/proc/self/cgroup", "0::/\n"),
            ("/sys/fs/cgroup/memory.max", "9000\n"),
            ("/sys/fs/cgroup/memory.high", "5000\n"),
            ("/sys/fs/cgroup/memory.stat", "anon 200\nfile 4500\nshmem 4000\n"),
        ];
        assert_eq!(available_with(&files), Some(700));
    }

    #[test]
    fn reads_the_older_control_groups() {
        let files = [
            ("/proc/self/cgroup", "5:cpu:/\n4:memory:/outside\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "800\n"),
        ];
        assert_eq!(available_with(&files), Some(700));
        let together = [
            ("/proc/self/cgroup", "4:cpu,memory:/job\n"),
            ("/sys/fs/cgroup/cpu,memory/job/memory.limit_in_bytes", "1000\n"),
            ("/sys/fs/cgroup/cpu,memory/job/memory.stat", "total_rss 50\ntotal_shmem 150\n"),
        ];
        assert_eq!(available_with(&together), Some(700));
        assert_eq!(available_with(&[]), None);
    }
}
